"""How large a model may be. Each limit is checked before the memory is spent."""

from game.i18n import _

MOST_TRIANGLES = 4_000_000
LARGEST_BYTES = 600_000_000
# For a material file, a texture, or a zip inside a zip.
LARGEST_SIDE_FILE_BYTES = 150_000_000
LARGEST_TEXTURE_SIDE = 8192
# No real model packs this tightly. Small files of one colour do, and are harmless.
TIGHTEST_PACKING, HARMLESS_BYTES = 100, 20_000_000
# In a text file, only names and comments have bytes outside ASCII.
MOST_NON_ASCII_BYTES = 5_000_000
ASCII, BLOCK_BYTES = bytes(range(128)), 2**20


def check_triangles(count: int) -> None:
    if count > MOST_TRIANGLES:
        text = _("it has {count:,} triangles, and the limit is {limit:,}")
        raise ValueError(text.format(count=count, limit=MOST_TRIANGLES))


def check_bytes(size: int, limit: int) -> None:
    if size > limit:
        raise ValueError(_("it is larger than the limit of {limit:,} bytes").format(limit=limit))


def check_text(data: bytes) -> None:
    count = 0
    for start in range(0, len(data), BLOCK_BYTES):
        count += len(data[start : start + BLOCK_BYTES].translate(None, ASCII))
        if count > MOST_NON_ASCII_BYTES:
            raise ValueError(_("it should be text, and is not"))


def check_packing(size: int, packed_size: int) -> None:
    if size > max(HARMLESS_BYTES, TIGHTEST_PACKING * packed_size):
        text = _("it would unpack from {packed:,} bytes to {size:,}, which no real model does")
        raise ValueError(text.format(packed=packed_size, size=size))
