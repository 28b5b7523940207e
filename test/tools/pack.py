"""Wraps a file as compilers do that the tests cannot run, or as none should.

Usage: pack.py INPUT OUTPUT LAYER...   The first layer is the innermost.

For the layer offload-binary-2, INPUT may be several files with commas between them.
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


def offload_binary_2(*images: bytes) -> bytes:
    """As LLVM 23 writes it. Before each image comes an entry that has none."""
    strings = 32 + 80 * len(images)
    key, value = b"triple\0", b"amdgcn-amd-amdhsa\0"
    body = struct.pack("<QQQ", strings + 24, strings + 24 + len(key), len(value) - 1) + key + value
    entries = b""
    for image in images:
        body += bytes(-len(body) % 8)
        # The place of the image means nothing in an entry that has none.
        entries += struct.pack("<HHIQQQQ", 0, 1, 1, strings, 1, 0, strings)
        entries += struct.pack("<HHIQQQQ", 1, 1, 0, strings, 1, strings + len(body), len(image))
        body += image
    body += bytes(-len(body) % 8)
    header = struct.pack("<IIQQQ", 0xAD10FF10, 2, strings + len(body), 32, 2 * len(images))
    return header + entries + body


def with_field(offset: int, value: int) -> Callable[[bytes], bytes]:
    return lambda data: data[:offset] + struct.pack("<I", value) + data[offset + 4 :]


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


LAYERS: dict[str, Callable[..., bytes]] = {
    "offload-binary": offload_binary,
    "offload-binary-2": offload_binary_2,
    # These three spoil such a binary.
    "version-3": with_field(4, 3),
    "endless-entries": with_field(24, 0xFFFFFFFF),
    "overlap": lambda data: data[:32] + data[72:112] + data[72:],
    "zlib-bundle": zlib_bundle,
    "v1": with_version(1),
    "v2": with_version(2),
    "v3": with_version(3),
    "bomb": bomb,
    "padded-twice": lambda data: (data + bytes(-len(data) % 4096 + 4096)) * 2,
    "half": lambda data: data[: len(data) // 2],
}


def main(source: str, target: str, *layers: str) -> None:
    parts = [Path(name).read_bytes() for name in source.split(",")]
    for layer in layers:
        parts = [LAYERS[layer](*parts)]
    Path(target).write_bytes(parts[0])


if __name__ == "__main__":
    main(*sys.argv[1:])
