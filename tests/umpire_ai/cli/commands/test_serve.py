import socket
from unittest.mock import MagicMock

import pytest

from umpire_ai.cli import main
from umpire_ai.web import server


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """The links that a browser is sent to, by a server that stops as soon as it is ready."""
    links = []
    monkeypatch.setenv("UMPIRE_HOME", str(tmp_path))
    monkeypatch.setattr(server, "PORT", 0)
    monkeypatch.setattr(server, "run", lambda app, listener, ready: ready())
    monkeypatch.setattr("umpire_ai.cli.commands.serve._open_browser", links.append)
    return links


def test_umpire_alone_opens_the_browser_on_loopback(opened, capsys, tmp_path):
    assert main([]) == 0
    assert opened[0].startswith("http://127.0.0.1:")
    said = capsys.readouterr().out
    assert opened[0] in said
    assert str(tmp_path / "saves") in said


def test_an_allowed_origin_is_announced_and_a_wildcard_refused(opened, capsys):
    assert main(["serve", "--allow-origin", "http://localhost:5173"]) == 0
    assert "Pages from http://localhost:5173 can open every seat" in capsys.readouterr().out
    assert main(["serve", "--allow-origin", "*"]) == 2
    assert "is not an origin" in capsys.readouterr().err


def test_with_a_host_the_link_has_a_token(opened, capsys):
    assert main(["serve", "--host", "127.0.0.1", "--no-browser"]) == 0
    assert "/?token=host." in capsys.readouterr().out
    assert opened == []


@pytest.fixture
def serve_on(opened, monkeypatch, capsys):
    """What is said, and what goes into QR codes, with a mock for the listening socket."""

    def serve(host, lan):
        listener, codes = MagicMock(), []
        listener.__enter__().getsockname.return_value = (host, 8765)
        monkeypatch.setenv("TTY_COMPATIBLE", "1")
        monkeypatch.setenv("FORCE_COLOR", "1")
        monkeypatch.setattr(server, "listen", lambda host, port: listener)
        monkeypatch.setattr(server, "lan_addresses", lambda: lan)
        monkeypatch.setattr(socket, "gethostname", lambda: "study")
        monkeypatch.setattr("umpire_ai.cli.commands.serve.qr_lines", lambda link, blocks: codes.append(link) or [])
        assert main(["serve", "--host", host]) == 0
        return capsys.readouterr().out, [code.partition("?token=host.")[0] for code in codes]

    return serve


@pytest.mark.parametrize("host", ["0.0.0.0", "::"])
def test_the_code_has_the_first_lan_address_and_the_others_are_printed(serve_on, opened, host):
    said, codes = serve_on(host, ["192.168.1.20", "10.8.0.6"])
    assert codes == ["http://192.168.1.20:8765/"]
    assert said.index("//localhost:8765/") < said.index("//192.168.1.20:8765/") < said.index("//10.8.0.6:8765/?token=")
    assert "study" not in said
    assert opened[0].startswith("http://localhost:8765/?token=host.")


def test_the_code_has_the_address_that_was_asked_for(serve_on):
    assert serve_on("10.8.0.6", ["192.168.1.20", "10.8.0.6"])[1] == ["http://10.8.0.6:8765/"]


@pytest.mark.parametrize(("host", "lan"), [("0.0.0.0", []), ("127.0.1.1", ["192.168.1.20"])])
def test_there_is_no_code_if_no_other_device_could_open_it(serve_on, host, lan):
    said, codes = serve_on(host, lan)
    assert (codes, "No other device can reach it" in said) == ([], True)


def test_a_busy_port_is_an_error_unless_none_was_asked_for(opened, monkeypatch, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 2
        assert f"Port {port} is busy" in capsys.readouterr().err
        monkeypatch.setattr(server, "PORT", port)
        assert main(["serve"]) == 0
    assert f":{port}/" not in opened[0]


def test_a_saves_folder_that_cannot_be_made_is_named(opened, tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["serve", "--saves", str(tmp_path / "file" / "saves")]) == 2
    assert "Cannot make the folder" in capsys.readouterr().err
