"""JSON, and JSON Schema, as lines of the listing."""

import json
from collections.abc import Collection, Iterator

from tests.promises.listing import line

_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array", tuple: "array", dict: "object"}


def keys_of(objects: list[dict]) -> dict[str, str]:
    """Each key with its type, as seen in `objects`. Which are null is a matter of luck, so it is not noted."""
    items = {}
    for key in dict.fromkeys(key for each in objects for key in each):
        types = sorted({_TYPES[type(each[key])] for each in objects if each.get(key) is not None})
        items[key] = f"{key}{'' if all(key in each for each in objects) else '?'}:{'|'.join(types) or 'any'}"
    return items


def value_lines(subject: str, values: list, opaque: Collection[str]) -> Iterator[str]:
    """A line for each object within `values`, but for those under the `opaque` keys."""
    if inner := [item for each in values if isinstance(each, list) for item in each]:
        yield from value_lines(f"{subject}[]", inner, opaque)
    if objects := [each for each in values if isinstance(each, dict)]:
        keys = keys_of(objects)
        yield line(subject, keys.values())
        for key in keys:
            if key not in opaque:
                yield from value_lines(f"{subject}.{key}", [each.get(key) for each in objects], opaque)


def type_of(schema: dict) -> str:
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if "anyOf" in schema:
        return "|".join(map(type_of, schema["anyOf"]))
    if schema.get("type") == "array":
        return f"[{' '.join(map(type_of, schema.get('prefixItems') or [schema['items']]))}]"
    if isinstance(schema.get("additionalProperties"), dict):
        return f"{{{type_of(schema['additionalProperties'])}}}"
    if "minimum" in schema or "maximum" in schema:
        return f"{schema.get('minimum', 0):.0f}..{format(schema['maximum'], '.0f') if 'maximum' in schema else ''}"
    return schema.get("type", "any")


def input_item(name: str, schema: dict, required: bool) -> str:
    default = f"={json.dumps(schema['default'])}" if schema.get("default") is not None else ""
    return f"{name}:{type_of(schema)}{'!' if required else default}"


def schema_lines(subject: str, schema: dict) -> Iterator[str]:
    """Only an input refuses unknown keys, and only there does it matter which are required."""
    fields, required = schema["properties"].items(), schema.get("required", ())
    if schema.get("additionalProperties") is False:
        yield line(subject, [input_item(name, field, name in required) for name, field in fields])
    else:
        yield line(subject, [f"{name}:{type_of(field)}" for name, field in fields])
    for name, field in fields:
        if values := [value for part in field.get("anyOf", [field]) for value in part.get("enum", ())]:
            yield line(f"{subject}.{name}", values)
