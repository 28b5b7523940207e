"""Wraps a file as compilers do that the tests cannot run, or as none should.

Usage: pack.py INPUT OUTPUT LAYER...   The first layer is the innermost.
"""

import struct
import sys
import zlib
from collections.abc import Callable
from pathlib import Path


def offload_binary(data: bytes) -> bytes:
    start = 72
    header = struct.pack("<IIQQQ", 0xAD10FF10, 1, start + len(data), 32, 40)
    return header + struct.pack("<HHIQQQQ", 2, 1, 0, start, 0, start, len(data)) + data


def zlib_bundle(data: bytes) -> bytes:
    """Version 1, which has no length of its own."""
    return b"CCOB" + struct.pack("<HHIQ", 1, 0, len(data), 0) + zlib.compress(data)


def with_version(version: int) -> Callable[[bytes], bytes]:
    """Gives a compressed bundle from clang the header of another version."""

    def convert(data: bytes) -> bytes:
        old, method = struct.unpack_from("<HH", data, 4)
        layout = "<QQQ" if old == 3 else "<IIQ"
        _, size, digest = struct.unpack_from(layout, data, 8)
        body = data[8 + struct.calcsize(layout) :]
        fields = {
            1: struct.pack("<IQ", size, digest),
            2: struct.pack("<IIQ", 24 + len(body), size, digest),
            3: struct.pack("<QQQ", 32 + len(body), size, digest),
        }
        return b"CCOB" + struct.pack("<HH", version, method) + fields[version] + body

    return convert


def bomb(data: bytes) -> bytes:
    """Claims to unpack to a terabyte."""
    body = zlib.compress(data)
    return b"CCOB" + struct.pack("<HHQQQ", 3, 0, 32 + len(body), 1 << 40, 0) + body


LAYERS: dict[str, Callable[[bytes], bytes]] = {
    "offload-binary": offload_binary,
    "zlib-bundle": zlib_bundle,
    "v1": with_version(1),
    "v2": with_version(2),
    "v3": with_version(3),
    "bomb": bomb,
    "padded-twice": lambda data: (data + bytes(-len(data) % 4096 + 4096)) * 2,
    "half": lambda data: data[: len(data) // 2],
}


def main(source: str, target: str, *layers: str) -> None:
    data = Path(source).read_bytes()
    for layer in layers:
        data = LAYERS[layer](data)
    Path(target).write_bytes(data)


if __name__ == "__main__":
    main(*sys.argv[1:])
