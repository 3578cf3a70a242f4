import socket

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
    monkeypatch.setattr("umpire_ai.cli.serve._open_browser", links.append)
    return links


def test_umpire_alone_opens_the_browser_on_loopback(opened, capsys, tmp_path):
    assert main([]) == 0
    assert opened[0].startswith("http://127.0.0.1:")
    said = capsys.readouterr().out
    assert opened[0] in said
    assert str(tmp_path / "saves") in said


def test_with_a_host_the_link_has_a_token(opened, capsys):
    assert main(["serve", "--host", "127.0.0.1", "--no-browser"]) == 0
    assert "/?token=host." in capsys.readouterr().out
    assert opened == []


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
