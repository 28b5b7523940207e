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
        if not options.near:
            faults += oracles.differences(kernel, truth)
            continue
        estimate = kernel["resources"]["vgprs"]
        real = oracles.truth_about(kernel, truth)["vgprs"]
        print(f"{kernel['name']}: {estimate} against {real}")
        if abs(estimate - real) > max(4, real / 10):
            faults.append(f"{kernel['name']}: too far off")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
