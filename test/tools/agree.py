"""Fails unless a records folder agrees with llvm-readelf, ptxas or nvlink."""

import argparse
import sys
from pathlib import Path

import oracles


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("truth", type=Path, nargs="+", help="binaries, or *.log")
    parser.add_argument("--basis", required=True)
    parser.add_argument("--kernels", type=int, required=True, help="how many")
    parser.add_argument(
        "--near", action="store_true", help="only VGPRs, within 4 or 10%%"
    )
    options = parser.parse_args()

    truth: oracles.Kernels = {}
    for path in options.truth:
        truth |= oracles.ask(path)
    ours = [
        k for k in oracles.read_records(options.records) if k["basis"] == options.basis
    ]
    faults = []
    if len(ours) != options.kernels:
        faults.append(f"{len(ours)} {options.basis} kernels, not {options.kernels}")
    for kernel in ours:
        label = f"{kernel['name']} on {kernel['arch']}"
        real = truth[kernel["symbol"], kernel["arch"].split(":")[0]]
        resources = kernel["resources"]
        if options.near:
            print(f"{label}: {resources['vgprs']} against {real['vgprs']}")
            if abs(resources["vgprs"] - real["vgprs"]) > max(4, real["vgprs"] / 10):
                faults.append(f"{label}: too far off")
            continue
        faults += [
            f"{label}: {key} is {resources.get(key)}, not {value}"
            for key, value in real.items()
            if resources.get(key) != value
        ]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
