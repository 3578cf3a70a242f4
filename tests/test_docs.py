"""The manual's samples run as they are printed, at a tiny size, and its links lead somewhere."""

import io
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import umpire_ai as ua
from tests.browser.helpers import Server
from tests.promises.commands import commands
from umpire_ai.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
RULE_PAGES = sorted({page for name in ua.list_games() for page in ua.load_game(name).rule_pages})


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))


def typed(page):
    """The arguments of each `umpire` command in the page's shell samples."""
    lines = [
        shlex.split(line, comments=True)
        for block in blocks(page, "sh")
        for line in block.splitlines()
        if line.startswith("umpire ")
    ]
    return [words[1:] for words in lines]


def each(pages):
    return pytest.mark.parametrize("page", list(pages), ids=lambda page: page.name)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A folder with the examples and the file that the tutorial builds, and a reader who types nothing."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(ROOT / "examples" / "ambush.py", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    for name, value in {"UMPIRE_HOME": str(tmp_path), "TTY_COMPATIBLE": "0", "COLUMNS": "120"}.items():
        monkeypatch.setenv(name, value)


@each(page for page in PAGES if blocks(page, "python"))
def test_the_python_runs_in_order(page, desk, capsys):
    code = "".join(blocks(page, "python"))
    exec(code, {"__name__": "__main__"})
    assert capsys.readouterr().out or "\nassert " in code


def tiny(words):
    """The same command, with few games and little thought. A suite, or one that needs a network, is parsed."""
    if words[0] == "serve" or "--scheduler" in words or "--suite" in words:
        return [*words, "--help"]
    words = [re.sub(r"^search\b.*", "search:playouts=1", word) for word in words]
    if words[0] == "arena":
        return [*words, "--games", "1", "--jobs", "1"]
    if words[0] == "simulate":
        quick = ["-o", "placement=quick"] * ("placement" in ua.game_options(words[1])["properties"])
        return [*words, *quick, "--players", "random", *["--games", "2"] * ("--games" in words)]
    return words


@each(page for page in PAGES if typed(page) and page.name != "benchmarks.md")
def test_the_commands_run_in_order(page, desk, capsys):
    for words in typed(page):
        status = main(tiny(words))
        out, err = capsys.readouterr()
        assert (status, bool(out)) == (0, True), f"umpire {shlex.join(words)}: {err}"


@each(page for page in PAGES if blocks(page, "console"))
def test_the_commands_print_what_is_shown(page, desk, capsys):
    for block in blocks(page, "console"):
        command, _, shown = block.partition("\n")
        assert main(shlex.split(command.removeprefix("$ umpire "))) == 0
        assert capsys.readouterr().out == shown


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_requests_start_a_match_and_give_an_order(tmp_path):
    start, look, order = blocks(ROOT / "docs" / "http-api.md", "sh")[0].replace("\\\n", "").splitlines()

    def send(line):
        line = re.sub("|".join(blanks), lambda found: str(blanks[found[0]]), line)
        return json.loads(subprocess.run([*shlex.split(line), "--noproxy", "*"], capture_output=True).stdout)

    with Server(tmp_path) as server:
        blanks = {"localhost:8765": f"localhost:{server.port}"}
        match = send(start)
        blanks |= {"ID": match["id"], "TOKEN": match["seats"][0]["token"]}
        blanks["ACTION"] = send(look)["board"]["choices"][0]["action"]
        assert send(order)["decision"] > 0


def test_every_command_that_is_mentioned_has_its_flags():
    flags = {
        name: {"--help", *(flag for each in command.params for flag in (*each.opts, *each.secondary_opts))}
        for name, command in commands().items()
    }
    wrong = []
    for page in PAGES + RULE_PAGES:
        for mention in re.findall(r"(?m)(?:`|^(?:\$ )?)(umpire [^`\n#]*)", page.read_text(encoding="utf-8")):
            name = max((name for name in flags if f"{mention} ".startswith(f"{name} ")), key=len)
            wrong += [(page.name, name, flag) for flag in re.findall(r"--[\w-]+", mention) if flag not in flags[name]]
    assert wrong == []


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_no_link_is_dead():
    links = [
        (page, link)
        for page in PAGES + RULE_PAGES
        for link in re.findall(r"\]\((?!http)(.*?)\)", page.read_text("utf-8"))
    ]
    assert len(links) > 50
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []
