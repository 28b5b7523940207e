"""Fails unless the launches in a records folder are those that a run has made.

The run's log has a line for each launch: the symbol, the grid, the block, the
shared memory and the source line. A kernel may have a launch that is not known
only if its name starts with "open_". Machine code shows less than IR, so with
--least-known any launch may be unknown, as long as enough are known.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

KEYS = ("grid_blocks", "block_size", "dynamic_shared_bytes", "line")
Launch = dict[str, Any]


def stated_launches(kernel: dict[str, Any]) -> list[Launch]:
    if "launches" in kernel:
        return list(kernel["launches"])
    return [kernel["launch"]] if kernel["launch"]["block_size_from"] == "host" else []


def fits(stated: Launch, made: Launch) -> bool:
    return all(stated.get(key, made[key]) == made[key] for key in KEYS)


def faults_in(kernel: dict[str, Any], made: list[Launch], may_be_open: bool) -> list[str]:
    stated = stated_launches(kernel)
    faults = [f"misses {m}" for m in made if not any(fits(s, m) for s in stated)]
    faults += [f"never makes {s}" for s in stated if not any(fits(s, m) for m in made)]
    if not may_be_open and not kernel["name"].startswith("open_"):
        faults += [f"does not know all of {s}" for s in stated if not all(key in s for key in KEYS[1:])]
    return [f"{kernel['name']} {fault}" for fault in faults]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("log", type=Path)
    parser.add_argument("--least-known", type=int, default=0, help="kernels with a block size")
    options = parser.parse_args()

    made: dict[str, list[Launch]] = {}
    for line in options.log.read_text().splitlines():
        symbol, *numbers = line.split()
        made.setdefault(symbol, []).append(dict(zip(KEYS, map(int, numbers))))
    kernels = {
        kernel["symbol"]: kernel
        for path in options.records.glob("*.json")
        for kernel in json.loads(path.read_text())["kernels"]
    }
    faults = [f"{symbol} is on one side only" for symbol in kernels.keys() ^ made.keys()]
    for symbol in kernels.keys() & made.keys():
        faults += faults_in(kernels[symbol], made[symbol], options.least_known > 0)
    known = sum(kernel["launch"]["block_size_from"] == "host" for kernel in kernels.values())
    if known < options.least_known:
        faults.append(f"only {known} kernels have a block size")
    print(*sorted(faults), f"{len(kernels)} kernels", sep="\n")
    return 1 if faults or not kernels else 0


if __name__ == "__main__":
    sys.exit(main())
