"""Reads kernels' resources with other people's tools, and from our records."""

import json
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Resources = dict[str, int]
# By symbol and processor.
Kernels = dict[tuple[str, str], Resources]

METADATA_KEYS = {
    "vgpr_count": "vgprs",
    "agpr_count": "agprs",
    "sgpr_count": "sgprs",
    "vgpr_spill_count": "vgpr_spills",
    "sgpr_spill_count": "sgpr_spills",
    "group_segment_fixed_size": "shared_bytes",
    "private_segment_fixed_size": "scratch_bytes",
    "uses_dynamic_stack": "dynamic_stack",
}
AMD_ELF_HEADER = re.compile(rb"\x7fELF\x02\x01\x01\x40.{10}\xe0\x00", re.DOTALL)


def read_records(folder: Path) -> list[dict[str, Any]]:
    """Returns the kernels of every record in a folder."""
    files = sorted(folder.glob("*.json"))
    return [k for f in files for k in json.loads(f.read_text())["kernels"]]


def ask_readelf(path: Path) -> Kernels:
    """Runs llvm-readelf --notes on each AMD code object inside a file."""
    data = path.read_bytes()
    kernels: Kernels = {}
    for start in AMD_ELF_HEADER.finditer(data):
        with tempfile.NamedTemporaryFile() as image:
            image.write(data[start.start() :])
            image.flush()
            command = ["llvm-readelf", "-h", "--notes", image.name]
            notes = subprocess.check_output(command, text=True)
        arch = re.findall(r"Flags: .*?(gfx[\w-]+)", notes)[0]
        for entry in re.split(r"^  - ", notes, flags=re.MULTILINE)[1:]:
            fields = dict(re.findall(r"^(?: {4})?\.(\w+): +(.*)$", entry, re.MULTILINE))
            if "name" in fields:
                kernels[fields["name"].strip("'"), arch] = {
                    ours: int(json.loads(fields[theirs]))
                    for theirs, ours in METADATA_KEYS.items()
                    if theirs in fields
                }
    return kernels


def number(pattern: str, text: str) -> int:
    """Returns the number before a phrase; the tools leave out a zero."""
    found = re.search(r"(\d+) " + pattern, text)
    return int(found[1]) if found else 0


def read_ptxas_log(log: str) -> Kernels:
    """Reads the output of ptxas -v."""
    kernels: Kernels = {}
    for part in log.split("Compiling entry function ")[1:]:
        symbol, arch = re.findall(r"'([^']+)' for '([^']+)'", part)[0]
        frame = part.split(f"Function properties for {symbol}\n")[1].splitlines()[0]
        used = re.findall(r"Used .*", part)[0]
        kernels[symbol, arch] = {
            "registers": number("registers", used),
            "barriers": number("barriers", used),
            "shared_bytes": number("bytes smem", used),
            "scratch_bytes": number("bytes cumulative stack", used)
            or number("bytes stack frame", frame),
            "spill_store_bytes": number("bytes spill stores", frame),
            "spill_load_bytes": number("bytes spill loads", frame),
        }
    return kernels


def read_nvlink_log(log: str) -> Kernels:
    """Reads the output of a driver's link with -v."""
    arch = re.findall(r"nvlink.* -arch.(sm_\w+)", log)[0]
    kernels: Kernels = {}
    for symbol, used in re.findall(r"nvlink.*properties for '(.*)':\n(.*)", log):
        shared = number("bytes smem", used)
        # On sm_90, nvlink counts the 1024 reserved bytes and ptxas does not.
        if arch.startswith("sm_90") and shared:
            shared -= 1024
        kernels[symbol, arch] = {
            "registers": number("registers", used),
            "barriers": number("barriers", used),
            "shared_bytes": shared,
            "scratch_bytes": number("stack", used),
        }
    return kernels


def ask(path: Path) -> Kernels:
    """Reads a binary with AMD code, or a log of ptxas or nvlink."""
    if path.suffix != ".log":
        return ask_readelf(path)
    log = path.read_text()
    return read_nvlink_log(log) if "nvlink info" in log else read_ptxas_log(log)


def truth_about(kernel: dict[str, Any], truth: Kernels) -> Resources:
    """Returns what the other tool says of a record's kernel."""
    return truth[kernel["symbol"], kernel["arch"].split(":")[0]]


def differences(kernel: dict[str, Any], truth: Kernels) -> list[str]:
    """Says where a record's kernel differs from the other tool's."""
    ours = kernel["resources"]
    return [
        f"{kernel['name']} on {kernel['arch']}: {key} is {ours.get(key)}, not {value}"
        for key, value in truth_about(kernel, truth).items()
        if ours.get(key) != value
    ]
