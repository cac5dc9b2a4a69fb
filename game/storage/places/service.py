"""Downloads Terrain Tiles. This is the only code in the game that uses the network."""

import ipaddress
import os
import queue
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from game import optional
from game.errors import PlayerError
from game.i18n import N_, _
from game.storage.places import terrarium
from game.storage.places.terrarium import Address, WrongTileError
from game.world.grids import Grid

VARIABLE = "RIDGELINE_TILES"
PUBLIC_TEMPLATE = "https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png"
HEADERS = {"User-Agent": "Ridgeline", "Accept-Encoding": "identity"}
CONNECTIONS = 12
# Before each try at a tile.
WAITS_S = (0.0, 0.2, 0.4, 0.8)
CONNECT_S, READ_S = 4.0, 8.0
# With no tile for this long, it gives up. That also ends a reply that only trickles.
STALLED_S = 20.0
POLL_S = 0.05
# A tile that is not packed at all has 262,144 bytes of pixels.
LARGEST_REPLY, CHUNK = 600_000, 65_536
WORTH_RETRYING = (408, 429, 500, 502, 503, 504)

OFFLINE = N_("No connection to {host}. Places that you have flown before work offline")
TOO_SLOW = N_("{host} takes too long to answer. Try again later")
REFUSED = N_("{host} has no heights for this place now (error {status})")
DAMAGED = N_("{host} sent damaged heights, so nothing was kept. Try again later")
UNTRUSTED = N_("The connection to {host} is not secure. Check the date and the network")


class Server(NamedTuple):
    template: str
    host: str

    def url(self, address: Address) -> str:
        url = self.template
        for field, number in zip(("{z}", "{x}", "{y}"), address, strict=True):
            url = url.replace(field, str(number))
        return url

    def fault(self, text: str, status: int = 0) -> PlayerError:
        return PlayerError(_(text).format(host=self.host, status=status))

    def proxy(self) -> str | None:
        """The system's, but never for this computer itself."""
        from urllib.request import getproxies, proxy_bypass

        is_local = self.host == "localhost"
        with suppress(ValueError):
            is_local = ipaddress.ip_address(self.host).is_loopback
        proxy = None if is_local else getproxies().get(urlsplit(self.template).scheme)
        if not proxy or proxy_bypass(self.host):
            return None
        return proxy if "://" in proxy else f"http://{proxy}"


def server() -> Server:
    """Only the environment can name another one."""
    template = os.environ.get(VARIABLE, PUBLIC_TEMPLATE).strip()
    with suppress(ValueError):
        parts = urlsplit(template)
        has_fields = all(field in template for field in ("{z}", "{x}", "{y}"))
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and has_fields:
            return Server(template, parts.hostname)
    text = _("{variable} must be an http or https address with {fields} in it, and is: {template}")
    raise PlayerError(
        text.format(variable=VARIABLE, fields="{z} {x} {y}", template=ascii(template))
    )


def download(
    addresses: Sequence[Address], progress: Callable[[float], None]
) -> dict[Address, Grid]:
    """All of them, or an error. `progress` is called often, and may raise to cancel."""
    client = _Client(server())
    wanted: queue.SimpleQueue[Address] = queue.SimpleQueue()
    arrivals: queue.SimpleQueue[tuple[Address, Grid | Exception]] = queue.SimpleQueue()
    for address in addresses:
        wanted.put(address)

    def work() -> None:
        with suppress(queue.Empty):
            while not client.stopped.is_set():
                address = wanted.get_nowait()
                try:
                    arrivals.put((address, client.tile(address)))
                except Exception as error:
                    arrivals.put((address, error))
                    return

    tiles: dict[Address, Grid] = {}
    try:
        progress(0)
        # Daemons, unlike an executor's threads, let the game quit in the middle of a request.
        for _thread in range(min(CONNECTIONS, len(addresses))):
            threading.Thread(target=work, daemon=True).start()
        last_at = time.monotonic()
        while len(tiles) < len(addresses):
            with suppress(queue.Empty):
                address, arrival = arrivals.get(timeout=POLL_S)
                if isinstance(arrival, Exception):
                    raise arrival
                tiles[address], last_at = arrival, time.monotonic()
            if time.monotonic() - last_at > STALLED_S:
                raise client.server.fault(TOO_SLOW)
            progress(len(tiles) / len(addresses))
    finally:
        client.close()
    return tiles


class _Client:
    def __init__(self, server: Server) -> None:
        optional.require("urllib3")
        optional.require("certifi")
        import certifi
        import urllib3

        self.server, self.stopped = server, threading.Event()
        timeout = urllib3.Timeout(connect=CONNECT_S, read=READ_S)
        # With `retries` off it follows no redirect, so no other host is ever asked.
        options: dict[str, Any] = {"maxsize": CONNECTIONS, "timeout": timeout, "retries": False}
        options["ca_certs"] = certifi.where()
        try:
            if proxy := server.proxy():
                login = unquote(urllib3.util.parse_url(proxy).auth or "")
                headers = urllib3.make_headers(proxy_basic_auth=login or None)
                self._pool: urllib3.PoolManager = urllib3.ProxyManager(
                    proxy, proxy_headers=headers, **options
                )
            else:
                self._pool = urllib3.PoolManager(**options)
        except ValueError, urllib3.exceptions.HTTPError:
            raise PlayerError(_("This computer's proxy is not an http or https address")) from None

    def close(self) -> None:
        self.stopped.set()
        self._pool.clear()

    def tile(self, address: Address) -> Grid:
        from urllib3 import exceptions

        fault, status = OFFLINE, 0
        for wait_s in WAITS_S:
            if self.stopped.wait(wait_s):
                break
            try:
                status, body = self._get(address)
                if status == 200:
                    return terrarium.heights_of(body, address)
                fault = REFUSED
                if status not in WORTH_RETRYING:
                    break
            except exceptions.SSLError:
                fault = UNTRUSTED
            except exceptions.ReadTimeoutError:
                fault = TOO_SLOW
            except WrongTileError:
                fault = DAMAGED
            except exceptions.HTTPError, OSError:
                fault = OFFLINE
        raise self.server.fault(fault, status)

    def _get(self, address: Address) -> tuple[int, bytes]:
        from urllib3.exceptions import ProtocolError

        url, body = self.server.url(address), b""
        reply = self._pool.request(
            "GET", url, headers=HEADERS, redirect=False, preload_content=False
        )
        try:
            while reply.status == 200 and (chunk := reply.read1(CHUNK, decode_content=False)):
                body += chunk
                if len(body) > LARGEST_REPLY or self.stopped.is_set():
                    raise WrongTileError
        except ProtocolError:
            raise WrongTileError from None
        finally:
            # A reply that was read to its end has handed its connection back already.
            if reply.connection:
                reply.close()
                reply.release_conn()
        return reply.status, body
