"""Checks the explanations in a records folder against what was planted."""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import oracles
import verdicts

Kernel = dict[str, Any]


def by_name(folder: Path) -> dict[str, Kernel]:
    return {k["name"]: k for k in oracles.read_records(folder)}


def registers(resources: dict[str, int]) -> int:
    return resources["vgprs" if "vgprs" in resources else "registers"]


def sums(kernel: Kernel, parts: Sequence[str] = ("scratch", "shared")) -> list[str]:
    """Every breakdown adds up to its total."""
    explain, resources = kernel["explain"], kernel["resources"]
    peak = explain["peak"]
    faults = []
    held = sum(line["held"] for line in explain.get("lines", []))
    totals = {"lines": (held + explain["unattributed"], peak["live"])}
    for index, line in enumerate(explain.get("lines", [])):
        totals[f"values {index}"] = (sum(v["registers"] for v in line["values"]), line["held"])
    if "line" in peak:
        most = max(line["live"] for line in explain["by_line"])
        # flang 23's body can be both inlined and called. The note names the called copy, which
        # sets the count through the calling convention. The other copy may have more live.
        if kernel.get("compiler", "").startswith("flang 23") and "function" in peak:
            if not peak["live"] <= most <= registers(resources):
                faults.append(f"by line: {most} is not from the peak to the kernel's count")
        else:
            totals["by line"] = (most, peak["live"])
    for part in parts:
        found = sum(entry["bytes"] for entry in explain.get(part, []))
        totals[part] = (found, resources[f"{part}_bytes"])
    if "before_ptxas" not in peak:
        rest = sum(int(n) for n in re.findall(r"(\d+) for ", peak.get("rest", "")))
        totals["peak"] = (peak["live"] + rest, registers(resources))
    return faults + [f"{key}: {a} is not {b}" for key, (a, b) in totals.items() if a != b]


def cause(kernel: Kernel, mended: Kernel) -> list[str]:
    """The planted line comes first, and without it the count is lower."""
    first = kernel["explain"]["lines"][0]
    text = Path(first["file"]).read_text().splitlines()[first["line"] - 1]
    faults = []
    if not text.endswith(f"CAUSE {kernel['name']}"):
        faults.append(f"blames line {first['line']}")
    if registers(mended["resources"]) >= registers(kernel["resources"]):
        faults.append("is no smaller when mended")
    return faults


def same_in_binary(kernel: Kernel, binary: Kernel) -> list[str]:
    """The finished binary tells what the compiler told."""

    def account(explain: dict[str, Any]) -> dict[str, Any]:
        first = explain["lines"][0]
        return {
            "peak": explain["peak"]["live"],
            "first line": first["line"],
            "its largest kind": (first["values"][0]["kind"], first["values"][0].get("type")),
            "spills": sorted((s["loop_depth"], s["stores"]) for s in explain.get("spills", []))[-1:],
        }

    ours, theirs = account(kernel["explain"]), account(binary["explain"])
    faults = [f"{k} is {theirs[k]}, not {ours[k]}" for k in ours if theirs[k] != ours[k]]
    return faults + sums(binary, parts=[])


def promise(kernel: Kernel, applied: Kernel, kind: str) -> list[str]:
    """Applied for real, the advice gives the numbers of its trial."""
    (tried,) = [t for t in kernel["explain"]["tried"] if t["kind"] == kind]
    promised = tried["resources"] | {"waves": tried["waves"]}
    real = applied["resources"] | {"waves": applied["occupancy"]["waves"]}
    faults = [
        f"{key} is {real.get(key)}, not {value}"
        for key, value in promised.items()
        if real.get(key) != value
    ]
    if applied["resources"] == kernel["resources"]:
        faults.append("the advice changed nothing")
    return faults


def promise_in_program(kernel: Kernel, program: Path, kind: str) -> list[str]:
    """The same for a program, whose other kernels move the SGPRs and the LDS a little."""
    (tried,) = [t for t in kernel["explain"]["tried"] if t["kind"] == kind]
    used = oracles.truth_about(kernel, oracles.ask(program))
    real = used | {"waves": verdicts.waves_on_cdna(used, kernel["launch"]["block_size"])}
    promised = tried["resources"] | {"waves": tried["waves"]}
    keys = ("waves", "vgprs", "scratch_bytes", "vgpr_spills")
    return [f"{k} is {real[k]}, not {promised[k]}" for k in keys if real[k] != promised[k]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("--kernels", type=int, default=1, help="how many there must be")
    parser.add_argument("--mended", type=Path, help="records without the causes")
    parser.add_argument("--binary", type=Path, help="records from the finished binary")
    parser.add_argument("--applied", type=Path, help="records with the advice")
    parser.add_argument("--linked", type=Path, help="a program with the advice")
    parser.add_argument("--kind", default="registers", help="of that advice")
    parser.add_argument("--how", help="only print how to ask for it, for this kernel")
    options = parser.parse_args()

    kernels = by_name(options.records)
    if options.how:
        tried = kernels[options.how]["explain"]["tried"]
        print(next(t["how"] for t in tried if t["kind"] == options.kind))
        return 0
    faults = []
    if len(kernels) != options.kernels:
        faults.append(f"{len(kernels)} kernels, not {options.kernels}")
    for name, kernel in kernels.items():
        found = sums(kernel)
        if options.mended:
            found += cause(kernel, by_name(options.mended)[name])
        if options.binary:
            found += same_in_binary(kernel, by_name(options.binary)[name])
        if options.applied:
            found += promise(kernel, by_name(options.applied)[name], options.kind)
        if options.linked:
            found += promise_in_program(kernel, options.linked, options.kind)
        faults += [f"{name}: {fault}" for fault in found]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
