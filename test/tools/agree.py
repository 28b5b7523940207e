"""Fails unless a records folder agrees with llvm-readelf, ptxas or nvlink."""

import argparse
import math
import sys
from pathlib import Path
from typing import Any

import oracles
import verdicts


def faults_in_program(kernel: dict[str, Any], used: oracles.Resources, vgprs: str) -> list[str]:
    """The kernel's other resources depend on which kernels the program has."""
    outcomes = [kernel, *kernel.get("alternatives", [])]
    counts = [outcome["resources"]["vgprs"] for outcome in outcomes]
    real = used["vgprs"]
    verdict = verdicts.judge(kernel, used)
    print(f"{kernel['name']}: {verdict}; {counts} against {real}")
    faults = [] if verdict in verdicts.HELD else [f"{kernel['name']}: {verdict}"]
    allowed = {"equal": 0, "near": max(8, real / 10), "any": math.inf}[vgprs]
    if min(abs(count - real) for count in counts) > allowed:
        faults.append(f"{kernel['name']}: {counts} VGPRs, not {real}")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("truth", type=Path, nargs="+", help="binaries, or *.log")
    parser.add_argument("--basis", required=True)
    parser.add_argument("--kernels", type=int, required=True, help="how many")
    parser.add_argument(
        "--program",
        choices=["equal", "near", "any"],
        help="compare only the occupancy, and the VGPRs in this way; near is within 8 or 10%%",
    )
    parser.add_argument(
        "--bounds", action="store_true", help='with --program: a kernel that says "at most" may get less'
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
    if options.bounds:
        ours = [k for k in ours if verdicts.judge(k, oracles.truth_about(k, truth)) != "below its bound"]
    for kernel in ours:
        if options.program:
            faults += faults_in_program(kernel, oracles.truth_about(kernel, truth), options.program)
        else:
            faults += oracles.differences(kernel, truth)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
