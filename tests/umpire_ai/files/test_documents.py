import pytest

from umpire_ai.files import read_toml
from umpire_ai.kernel.errors import DataError

PLAIN = 'owner = "Zoë"\nnumber = 2\n'
SAME = [
    *(PLAIN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
    *(PLAIN.replace("\n", end).encode() for end in ("\r\n", "\r")),
    PLAIN.replace(" ", "\u00a0").encode(),
]
REFUSED = {
    "no value": (PLAIN + "model =\n", "line 3"),
    "curly quotes": ("owner = \u201cZoë\u201d", "straight quotes"),
    "huge number": ("number = " + "9" * 5000, "not valid TOML"),
    "deep arrays": ("a = " + "[" * 40 + "]" * 40, "32 deep"),
    "very deep arrays": ("a = " + "[" * 100_000, "32 deep"),
    "deep keys": ("a." * 40 + "a = 1", "32 deep"),
    "very deep keys": ("a." * 100_000 + "a = 1", "32 deep"),
    "large": ("#" * 1_000_001, "1 MB"),
}


@pytest.mark.parametrize("data", SAME)
def test_toml_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "a.toml").write_bytes(data)
    assert read_toml(tmp_path / "a.toml") == {"owner": "Zoë", "number": 2}


@pytest.mark.parametrize("kind", REFUSED)
def test_bad_toml_is_refused_with_its_cause(tmp_path, kind):
    text, cause = REFUSED[kind]
    (tmp_path / "a.toml").write_text(text, encoding="utf-8")
    with pytest.raises(DataError, match=rf"a\.toml.*{cause}"):
        read_toml(tmp_path / "a.toml")
