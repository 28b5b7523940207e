"""Explains generated kernels from their binaries, and compares that with the compiler.

For AMD the truth is the code generator's own liveness and spill slots, as the plugin
records them. For NVIDIA it is ptxas -v and nvdisasm's count of live registers.
Needs clang, ptxas, nvdisasm and occ-remarks on the PATH. Run it in an empty folder.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import breadth
import oracles

Kernel = dict[str, Any]


def compare(found: int, truth: int, tolerance: float = 0) -> str:
    if found == truth:
        return "equal"
    if abs(found - truth) <= tolerance:
        return "close"
    return "too high" if found > truth else "too low"


def spill_stores(kernel: Kernel) -> int:
    return sum(site["stores"] for site in kernel["explain"].get("spills", []))


def judge_amd(binary: Kernel, compiled: Kernel) -> dict[str, str]:
    live = compiled["explain"]["peak"]["live"]
    verdicts = {"AMD peak": compare(binary["explain"]["peak"]["live"], live, max(2, live / 20))}
    if spill_stores(binary) or spill_stores(compiled):
        verdicts["AMD spill stores"] = compare(spill_stores(binary), spill_stores(compiled))
    return verdicts


def judge_nvidia(binary: Kernel, log: str, listing: str) -> dict[str, str]:
    used = oracles.truth_about(binary, oracles.read_ptxas_log(log))
    verdicts = {}
    for key in ("spill_store_bytes", "spill_load_bytes"):
        if used[key] or binary["resources"].get(key) != 0:
            verdicts[f"NVIDIA {key}"] = compare(binary["resources"].get(key, -1), used[key])
    copies = rf"properties for (?!{binary['symbol']}\n).*\n.* (\d+) bytes spill stores"
    part = log.split(f"entry function '{binary['symbol']}'")[1].split("Compiling entry")[0]
    in_callees = sum(int(count) for count in re.findall(copies, part))
    found = binary["resources"].get("callee_spill_store_bytes", -1)
    if in_callees or found:
        verdicts["NVIDIA callee_spill_store_bytes"] = compare(found, in_callees)
    code = listing.partition(f".text.{binary['symbol']} ")[2].split("//-----")[0]
    if listing and "CALL" not in code:
        # nvdisasm also counts the stack pointer and an instruction's results.
        most = max(int(count) for count in re.findall(r"; +// \| +(\d+) ", code))
        found = binary["explain"]["peak"]["live"]
        verdicts["NVIDIA peak"] = compare(found, most, tolerance=5)
    return verdicts


def check(seed: int, plugin: Path) -> Counter[tuple[str, str]]:
    amd = seed % 3 != 0
    folder = Path(f"seed{seed}")
    folder.mkdir()
    job = breadth.gpu_compile(seed, random.Random(seed), kernels=5, whole=False)
    (folder / job.file).write_text(job.source)
    settings = {"RECORDS": "records", "EXPLAIN": "1", "TRY": "0", "QUIET": "1"}
    environment = os.environ | {f"OCC_REMARKS_{k}": v for k, v in settings.items()}

    def run(*command: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, check=True
        )

    command = [*job.command, "-o", "out"]
    log = run(*command, *[f"-fpass-plugin={plugin}"] * amd).stderr
    # nvdisasm refuses to count in a file that has a kernel with 255 registers.
    can_count = not amd and "Used 255" not in log
    listing = run("nvdisasm", "-c", "-lrm", "count", "out").stdout if can_count else ""
    compiled = {k["symbol"]: k for k in oracles.read_records(folder / "records")}
    tally: Counter[tuple[str, str]] = Counter()
    for kernel in json.loads(run("occ-remarks", "report", "--format=json", "out").stdout)["kernels"]:
        if amd:
            verdicts = judge_amd(kernel, compiled[kernel["symbol"]])
        else:
            verdicts = judge_nvidia(kernel, log, listing)
        tally.update(verdicts.items())
        for what, verdict in verdicts.items():
            if verdict.startswith("too"):
                print(f"seed {seed}, {kernel['name']}, {' '.join(command[8:])}: {what} {verdict}")
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=1, help="of the first file")
    parser.add_argument("--files", type=int, default=6)
    options = parser.parse_args()
    tally: Counter[tuple[str, str]] = Counter()
    for seed in range(options.seed, options.seed + options.files):
        tally += check(seed, options.plugin.resolve())
    for (what, verdict), count in sorted(tally.items()):
        print(f"{what}: {count} {verdict}")
    return int(any(verdict.startswith("too") for _, verdict in tally))


if __name__ == "__main__":
    sys.exit(main())
