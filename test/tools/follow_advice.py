"""Follows explain's advice for generated Fortran programs, and checks the executable.

Needs flang and llvm-readelf on the PATH. Run it in an empty folder.
"""

import sys
from collections import Counter, defaultdict
from typing import Any

import oracles
import program_build
import verdicts

# A kernel, and one piece of advice for it.
Advice = tuple[dict[str, Any], dict[str, Any]]


def follow(build: program_build.Build, group: list[Advice]) -> oracles.Kernels:
    """Builds with advice of one kind for several kernels, and then undoes it."""
    sources = build.program.sources
    lines = {k["file"]: sources[k["file"]].split("\n") for k, _ in group}
    flags: dict[str, list[str]] = {}
    for kernel, tried in group:
        if "how" in tried:
            lines[kernel["file"]][kernel["line"] - 1] += " " + tried["how"]
        if "how" in tried or "compile_flags" in tried:
            flags.setdefault(kernel["file"], []).extend(tried.get("compile_flags", []))
    for name, added in flags.items():
        build.compile(name, "\n".join(lines[name]), added)
    truth = build.link(group[0][1].get("link_flags", []))
    for name in flags:
        build.compile(name, sources[name])
    return truth


def check(build: program_build.Build) -> Counter[str]:
    kernels = build.predict(EXPLAIN="1", ALLOW="oversubscription")
    groups: dict[tuple[str, ...], list[Advice]] = defaultdict(list)
    for kernel in kernels:
        for tried in kernel["explain"].get("tried", []):
            is_asked = {"how", "compile_flags", "link_flags"} & tried.keys()
            is_gain = tried["kind"] != "registers" or tried["waves"] > kernel["occupancy"]["waves"]
            if is_asked and is_gain:
                groups[(tried["kind"], *tried.get("link_flags", []))].append((kernel, tried))
    advised = {kernel["symbol"] for group in groups.values() for kernel, _ in group}
    tally = Counter({"kernels": len(kernels), "advised": len(advised)})
    for group in groups.values():
        truth = follow(build, group)
        for kernel, tried in group:
            used = oracles.truth_about(kernel, truth)
            threads = kernel["launch"]["block_size"]
            if "how" in tried:
                threads = int(tried["how"].split("(")[1].rstrip(")"))
            gap = verdicts.waves_on_cdna(used, threads) - tried["waves"]
            verdict = "broken" if gap < 0 else "exceeded" if gap else "kept"
            tally[verdict] += 1
            tally[f"of kind {tried['kind']}"] += 1
            if gap:
                print(f"{build.folder.name} {kernel['name']}: {verdict}; {tried} against {used}")
    return tally


def main() -> int:
    tally = program_build.tally_all(program_build.parser_for(__doc__).parse_args(), check)
    print(", ".join(f"{count} {what}" for what, count in sorted(tally.items())))
    return int(tally["broken"] > 0 or tally["kept"] == 0)


if __name__ == "__main__":
    sys.exit(main())
