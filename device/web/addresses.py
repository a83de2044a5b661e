"""The addresses and names by which this machine is known. Nothing here sends a packet."""

import ipaddress
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

import ifaddr

# What mDNS and home routers add to a host's name. Nobody on the internet can register these.
HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")

Address = ipaddress.IPv4Address | ipaddress.IPv6Address


def own_names(further: Iterable[str]) -> frozenset[str]:
    short = _short_name()
    at_home = (f"{short}.{domain}" for domain in HOME_DOMAINS)
    return frozenset({"localhost", short, *at_home, *filter(None, map(_name_in, further))})


def is_own_host(host: str, names: frozenset[str], reached_at: str) -> bool:
    """Whether a Host header means this machine. One that a stranger's DNS points here does not."""
    name = _name_in(host)
    if name is None or any(mark in host for mark in "@/?#\\"):
        return False
    address = _address(name)
    if address is None or name in names:
        return name in names
    return address.is_loopback or address.is_unspecified or address == _address(reached_at)


def printable_host(listening_on: str) -> str:
    """What a phone should type to reach a server that listens there."""
    address = _address(listening_on)
    if address is not None and address.is_unspecified:
        return _home_address() or local_name()
    return f"[{address}]" if isinstance(address, ipaddress.IPv6Address) else listening_on


def host_for_others(host: str, listening_on: str) -> str:
    """A host by which one client came, as another machine must type it. A laptop's own is `localhost`."""
    address = _address(host)
    return printable_host(listening_on if host == "localhost" or (address and address.is_loopback) else host)


def local_name() -> str:
    """The name that holds on every network, for phones that know mDNS."""
    return f"{_short_name()}.local"


def _short_name() -> str:
    return socket.gethostname().lower().partition(".")[0]


def _name_in(host: str) -> str | None:
    try:
        name = urlsplit(f"//{host}").hostname
    except ValueError:
        return None
    return name.rstrip(".") if name else None


def _address(text: str) -> Address | None:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, ipaddress.IPv6Address) else address


def _home_address() -> str | None:
    """An IPv4 address that other machines can reach. Home routers mostly give out 192.168.x.x."""
    addresses = [
        ipaddress.IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4
    ]
    reachable = [str(address) for address in addresses if not (address.is_loopback or address.is_link_local)]
    return min(reachable, key=lambda address: not address.startswith("192.168."), default=None)
