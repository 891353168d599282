"""Addresses that leave the page: links to send to someone, and QR codes."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString

THIS_MACHINE = {"127.0.0.1", "localhost"}
# Containers and VPNs add addresses too, but seldom in the ranges that Wi-Fi routers hand out.
LIKELIEST_NETWORKS = ("192.168.", "10.")


@dataclass(frozen=True)
class Address:
    url: str

    def __str__(self) -> str:
        return self.url

    @property
    def qr_code(self) -> SafeString | None:
        """An SVG element, or None if no phone could follow it."""
        return None if urlsplit(self.url).hostname in THIS_MACHINE else _drawn(self.url)


def public_address(request: HttpRequest, path: str) -> Address:
    """`path` as other people reach it, which may not be how this request did."""
    if settings.SITE_URL:
        return Address(settings.SITE_URL + path)
    domain, port = split_domain_port(request.get_host())
    if domain in THIS_MACHINE and (address := _lan_address()):
        return Address(f"{request.scheme}://{address}{port and ':'}{port}{path}")
    return Address(request.build_absolute_uri(path))


def _lan_address() -> str | None:
    """`serve --lan` adds this machine's addresses to the allowed hosts."""
    addresses = []
    for host in settings.ALLOWED_HOSTS:
        with suppress(ValueError):
            if not IPv4Address(host).is_loopback:
                addresses.append(host)
    return min(addresses, key=lambda a: [not a.startswith(start) for start in LIKELIEST_NETWORKS], default=None)


@lru_cache(256)
def _drawn(url: str) -> SafeString:
    code = segno.make_qr(url, error="m")
    return SafeString(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code of the link"))
