"""Being reached: this machine's addresses and names, which are mocked, and the listening socket."""

import asyncio
import signal
import socket
import threading
from types import SimpleNamespace

import httpx2
import psutil
import pytest
import uvicorn
from fastapi.testclient import TestClient

from tests.umpire_ai.web.helpers import HOME
from umpire_ai.web import create_app, network, server

# An interface's name, its address, and then "down" or "point-to-point". The home network's is the last.
MACHINES = {
    "docker and libvirt": ["docker0 172.17.0.1", "virbr0 192.168.122.1", "wlp3s0 10.0.0.23"],
    "a Mac on a VPN": ["bridge100 192.168.64.1", "ipsec0 192.168.200.7 point-to-point", "en0 172.20.10.2"],
    "Windows": ["Ethernet-2 192.168.56.1", "OpenVPN 192.168.9.6", "Bluetooth 169.254.3.9", "WLAN 192.168.178.31"],
    "a mesh VPN": ["Ethernet-3 100.101.102.103", "zt0 192.168.191.4", "eth0 10.1.1.5"],
    "a VPN with a plain name": ["Ethernet-4 10.212.134.9", "Wi-Fi 192.168.0.12"],
    "a hotspot": ["wg0 10.6.0.2", "wlan0 10.42.0.1"],
}


def plug_in(monkeypatch, interfaces):
    addresses, statuses = {}, {}
    for name, address, *marks in map(str.split, ["lo 127.0.0.1", *interfaces]):
        peer = "192.0.2.1" if "point-to-point" in marks else None
        addresses[name] = [
            SimpleNamespace(family=socket.AF_INET6, address="fe80::1%1", ptp=None),
            SimpleNamespace(family=socket.AF_INET, address=address, ptp=peer),
        ]
        statuses[name] = SimpleNamespace(isup="down" not in marks)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: statuses)


@pytest.mark.parametrize("machine", MACHINES)
def test_the_home_network_comes_first_and_no_other_is_left_out(monkeypatch, machine):
    plug_in(monkeypatch, MACHINES[machine])
    *others, home = [interface.split()[1] for interface in MACHINES[machine]]
    first, *rest = network.lan_addresses()
    assert (first, sorted(rest)) == (home, sorted(others))


def test_an_unplugged_machine_has_no_lan_address(monkeypatch):
    plug_in(monkeypatch, ["eth0 192.168.1.20 down"])
    assert network.lan_addresses() == []


@pytest.mark.parametrize(("host", "both"), [("::", True), ("::1", False), ("0.0.0.0", False)])
def test_listening_on_every_ipv6_address_takes_in_ipv4(monkeypatch, host, both):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr(socket, "create_server", lambda address, **how: how)
    assert server.listen(host, 0)["dualstack_ipv6"] == both


def admitted(folder, names, host="127.0.0.1"):
    app = create_app(folder, host=host)
    client, query = TestClient(app, base_url=HOME), {"token": app.state.context.tokens.issue("host")}
    return [name for name in names if client.get("/", params=query, headers={"host": f"{name}:8765"}).is_success]


@pytest.mark.parametrize(
    ("machine", "names"),
    [
        ("Annas-MBP.fritz.box", ["annas-mbp.fritz.box", "annas-mbp", "Annas-MBP.local"]),
        ("Annas-MBP.local", ["annas-mbp", "annas-mbp.local"]),
        ("BÜCHER", ["xn--bcher-kva", "xn--bcher-kva.local"]),
        ("bu\u0308cher.lan", ["xn--bcher-kva.lan", "xn--bcher-kva.local"]),
        ("faß", ["xn--fa-hia.local"]),
    ],
)
def test_the_machine_goes_by_its_own_names_and_no_others(monkeypatch, tmp_path, machine, names):
    monkeypatch.setattr(socket, "gethostname", lambda: machine)
    foreign = ["other.local", "local", "fritz.box", f"{names[0]}.example.test", f"www.{names[-1]}", "xn--bcher-kvb"]
    assert admitted(tmp_path, names + foreign) == names
    assert admitted(tmp_path, names, host=None) == []


def test_a_mac_goes_by_the_local_name_in_its_settings(monkeypatch):
    asked = ["/usr/sbin/scutil", "--get", "LocalHostName"]
    monkeypatch.setattr(socket, "gethostname", lambda: "Mac.lan")
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(network.subprocess, "check_output", lambda words, **_: "Annas-Air\n" * (words == asked))
    assert network.own_names() == {"mac.lan", "mac", "mac.local", "annas-air.local"}


class Flaky(socket.socket):
    """Its first accept fails, as when a tablet drops off the network."""

    failed = False

    def accept(self):
        if not self.failed:
            self.failed = True
            raise OSError("The specified network name is no longer available")
        return super().accept()


def test_the_server_runs_on_a_selector_loop_and_outlives_a_failed_accept(monkeypatch, tmp_path, request):
    def default_loop(*_):
        pytest.fail("On Windows, this would be a Proactor loop.")

    def visit():
        try:
            seen.append(httpx2.get(link, trust_env=False, timeout=60).status_code)
        finally:
            signal.raise_signal(signal.SIGINT)

    def ready():
        seen.append(type(asyncio.get_running_loop()))
        threading.Thread(target=visit).start()

    # Old and new releases of uvicorn come by their loops in these two ways.
    monkeypatch.setattr(asyncio.events, "new_event_loop", default_loop)
    monkeypatch.setattr(uvicorn.Config, "get_loop_factory", default_loop, raising=False)
    # Playwright keeps a loop running in this thread once a browser test has run.
    playwrights = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    request.addfinalizer(lambda: asyncio._set_running_loop(playwrights))
    with Flaky(fileno=server.listen(None, 0).detach()) as listener:
        seen, link = [], f"{HOME}:{listener.getsockname()[1]}/"
        server.run(create_app(tmp_path), listener, ready)
    assert (seen, listener.failed) == ([asyncio.SelectorEventLoop, 200], True)
