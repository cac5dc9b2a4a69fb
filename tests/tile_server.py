"""A server of Terrain Tiles on this machine, so that no test reaches for the real service."""

import io
import os
import threading
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
from PIL import Image


def height_m(latitude, longitude):
    """Hills everywhere north of 40 S, and deep sea beyond."""
    hills = (
        900 + 500 * np.sin(np.radians(latitude) * 900) + 300 * np.sin(np.radians(longitude) * 720)
    )
    return np.where(latitude > -40, hills, -3000)


def encoded(heights):
    whole = np.rint(heights + 32_768).astype(np.uint16)
    channels = np.dstack([whole >> 8, whole & 255, whole * 0]).astype(np.uint8)
    Image.fromarray(channels).save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


@lru_cache(256)
def tile(zoom, x, y):
    pixels = (np.arange(256) + 0.5) / 256
    latitudes = np.degrees(np.arctan(np.sinh(np.pi - np.pi * (y + pixels) / 2 ** (zoom - 1))))
    return encoded(height_m(latitudes[:, None], (x + pixels) * 360 / 2**zoom - 180))


class Request(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        turn, zoom, x, y = map(int, self.path.removesuffix(".png").split("/")[-4:])
        if turn != self.server.turn:
            self.send_error(410)
            return
        self.address = zoom, x, y
        self.server.asked.append(self.address)
        self.server.headers |= set(self.headers)
        if not (0 <= x < 2**zoom and 0 <= y < 2**zoom):
            self.send_error(404)
        else:
            self.server.answer(self, tile(zoom, x, y))

    def send(self, body, length=None):
        self.send_response(200)
        self.send_header("Content-Length", str(length or len(body)))
        self.end_headers()
        self.wfile.write(body)

    def keep_silent(self, until):
        until.wait(60)
        self.close_connection = True

    def log_message(self, *words):
        pass


class TileServer(ThreadingHTTPServer):
    """A test may set `answer(request, tile)` to make trouble. `asked` lists the tiles."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Request)
        self.turn = 0
        self.reset()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reset(self):
        """Each turn has its own address, so a request that is still on its way counts no more."""
        self.turn += 1
        # For the whole process, so that every test and every subprocess has it.
        os.environ["RIDGELINE_TILES"] = (
            f"http://127.0.0.1:{self.server_port}/{self.turn}/{{z}}/{{x}}/{{y}}.png"
        )
        self.asked, self.headers, self.answer = [], set(), Request.send

    def handle_error(self, request, address):
        """Clients hang up on purpose."""
