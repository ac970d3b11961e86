"""A field as a picture, for notebooks."""

from __future__ import annotations

import struct
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

SIDE = 512
SIGNED = [(30, 70, 160), (255, 255, 255), (170, 20, 30)]
ONE_SIDED = [(15, 10, 60), (30, 140, 140), (250, 230, 60)]


def _chunk(kind: bytes, body: bytes) -> bytes:
    checksum = zlib.crc32(kind + body)
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", checksum)


def png(plane: NDArray[Any]) -> bytes:
    """Row 0 is at the top. Values of both signs go from blue through white to red. Those that are
    not finite are magenta."""
    stride = -(-max(plane.shape) // SIDE)
    plane = plane[::stride, ::stride].astype(np.float64)
    is_finite = np.isfinite(plane)
    finite = plane[is_finite] if is_finite.any() else np.zeros(1)
    low, high, colours = finite.min(), finite.max(), ONE_SIDED
    if low < 0 < high:
        high = max(high, -low)
        low, colours = -high, SIGNED
    stops = np.linspace(low, high, len(colours))
    pixels = np.stack([np.interp(plane, stops, c) for c in zip(*colours)], axis=-1)
    pixels[~is_finite] = (255, 0, 255)
    scale = SIDE // max(plane.shape)
    pixels = pixels.astype(np.uint8).repeat(scale, 0).repeat(scale, 1)
    header = struct.pack(">IIBBBBB", pixels.shape[1], pixels.shape[0], 8, 2, 0, 0, 0)
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))
    parts = _chunk(b"IHDR", header) + _chunk(b"IDAT", rows) + _chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + parts
