// Form fields, made from a JSON Schema.

import { h, pretty } from "./dom.js";

const MOST_BYTES = 700_000;
const LABELS = new Map([
  [undefined, "Not set"],
  [true, "Yes"],
  [false, "No"],
  ["in", "Inches"],
  ["cm", "Centimetres"],
]);

/**
 * Each field has `name`, `element`, `input`, `isFile`, the schema's `advanced` and `reviewed`, and `read()`, which
 * gives undefined if it is left empty.
 */
export function fieldsOf(schema, values = {}) {
  return Object.entries(schema.properties ?? {}).map(([name, property]) => {
    const shape = shapeOf(property, schema.$defs ?? {});
    // The server picks a default that depends on who plays, so such a field starts empty.
    const [input, read] = control(shape, values[name] ?? (property.for_person ? undefined : property.default));
    input.name = name;
    input.required = input.type !== "checkbox" && (schema.required ?? []).includes(name);
    const note = shape.description && h("small", {}, shape.description);
    const element = h(
      input.type === "checkbox" ? "label.field.tick" : "label.field",
      {},
      h("b", {}, pretty(name)),
      input,
      note,
    );
    const flags = { advanced: Boolean(shape.advanced), reviewed: Boolean(shape.reviewed) };
    return { name, element, input, read, ...flags, isFile: input.type === "file" };
  });
}

export async function valuesOf(fields) {
  const entries = await Promise.all(fields.map(async (field) => [field.name, await field.read()]));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function shapeOf(property, definitions) {
  const parts = property.anyOf ?? [property];
  const main = parts.find((part) => part.type !== "null") ?? {};
  const optional = Boolean(property.for_person) || parts.some((part) => part.type === "null");
  return { ...definitions[main.$ref?.split("/").pop()], ...main, ...property, optional };
}

function control(shape, value) {
  if (shape.format === "file-path") return fileControl();
  if (shape.enum) return listControl(shape.enum, shape.optional, value);
  if (shape.type === "boolean" && shape.optional) return listControl([true, false], true, value);
  if (shape.type === "boolean") {
    const input = h("input", { type: "checkbox", checked: value === true });
    return [input, () => input.checked];
  }
  if (shape.type === "integer" || shape.type === "number") {
    const step = shape.type === "integer" ? 1 : "any";
    const input = h("input", { type: "number", min: shape.minimum, max: shape.maximum, step, value });
    return [input, () => (input.value === "" ? undefined : Number(input.value))];
  }
  const isText = shape.type === "string";
  const shown = isText || value == null ? value : JSON.stringify(value);
  const input = h("input", { type: "text", maxlength: shape.maxLength, value: shown });
  return [input, () => (input.value === "" ? undefined : isText ? input.value : decoded(input.value))];
}

function decoded(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function listControl(values, optional, chosen) {
  const all = optional ? [undefined, ...values] : values;
  const label = (value) => LABELS.get(value) ?? pretty(value);
  const select = h(
    "select",
    {},
    all.map((value) => h("option", { selected: value === chosen, "data-value": `${value}` }, label(value))),
  );
  return [select, () => all[select.selectedIndex]];
}

/** A file picker, and a function that gives its file as the server takes it. */
export function fileControl() {
  const input = h("input", { type: "file" });
  const read = async () => {
    const [file] = input.files;
    if (!file) return undefined;
    if (file.size > MOST_BYTES) throw new Error(`${file.name} is over 700 KB. Check that it is the right file.`);
    return uploadOf(file.name, new Uint8Array(await file.arrayBuffer()));
  };
  return [input, read];
}

/** A file as the server takes it. */
export function uploadOf(name, bytes) {
  return { name, content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}
