"""The addresses and names by which other devices reach this machine. Finding them sends nothing."""

import re
import socket
import subprocess
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from typing import Final
from unicodedata import normalize

import psutil

_HOME: Final = IPv4Network("192.168.0.0/16")
_VPN: Final = re.compile(r"(?i)^(u?tun|tap|wg|ppp|zt)|vpn|wireguard|tailscale|zerotier|nordlynx")


def lan_addresses() -> list[str]:
    """The IPv4 addresses of the interfaces that are up. The first is the likeliest to be on the home network."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    ranks = {
        each.address: _rank(IPv4Address(each.address), vpn=bool(each.ptp or _VPN.search(name)))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET and not IPv4Address(each.address).is_loopback
    }
    return sorted(ranks, key=ranks.__getitem__)


def _rank(address: IPv4Address, vpn: bool) -> tuple[bool, ...]:
    """A sort key: the likeliest home address first. One that ends in .1 is usually a container's or VM's bridge."""
    return address.is_link_local, vpn, address.packed[-1] == 1, not address.is_private, address not in _HOME


def own_names() -> set[str]:
    """This machine's host names, spelt as a browser would send them."""
    full = socket.gethostname()
    short = full.partition(".")[0]
    return {as_sent(name) for name in (full, short, f"{short}.local", f"{_bonjour_name() or short}.local")}


def as_sent(name: str) -> str:
    """A host name as a browser sends it: lower case and punycode. Python's `idna` would wrongly spell ß as ss."""
    labels = normalize("NFKC", name).lower().split(".")
    return ".".join(label if label.isascii() else "xn--" + label.encode("punycode").decode() for label in labels)


def _bonjour_name() -> str:
    """A Mac's `.local` name, which can differ from the host name that the router gave it."""
    if sys.platform == "darwin":
        with suppress(OSError, subprocess.SubprocessError):
            return subprocess.check_output(["/usr/sbin/scutil", "--get", "LocalHostName"], text=True, timeout=5).strip()
    return ""
