"""Compares the remarks at -c with the executable, for generated Fortran programs.

Needs flang and llvm-readelf on the PATH. Run it in an empty folder.
"""

import sys
from collections import Counter

import oracles
import program_build
import verdicts


def check(build: program_build.Build) -> Counter[str]:
    kernels = build.predict()
    truth = build.link()
    tally = Counter({"incomplete": len(truth) - len(kernels)})
    for kernel in kernels:
        used = oracles.truth_about(kernel, truth)
        verdict = verdicts.judge(kernel, used)
        tally[verdict] += 1
        tally["with a range"] += "most_waves" in kernel.get("occupancy", {})
        if verdict != "right":
            place = f"{build.folder.name} {kernel['name']}"
            print(f"{place}: {verdict}; {kernel['resources']} against {used}")
    return tally


def main() -> int:
    parser = program_build.parser_for(__doc__)
    parser.add_argument("--right", type=float, default=95, help="the least share, in percent")
    parser.add_argument("--bounds", action="store_true", help='hold each kernel to its range or its "at most", with no share')
    options = parser.parse_args()
    tally = program_build.tally_all(options, check)
    ranges = tally.pop("with a range", 0)
    total = tally.total()
    counts = ", ".join(f"{count} {verdict}" for verdict, count in tally.most_common())
    print(f"{total} kernels: {counts}; {ranges} have a range")
    allowed = set(verdicts.HELD)
    if options.stand_in:
        allowed |= {"too low", "below its bound"}
    if options.bounds:
        return int(not set(tally) <= allowed | {"below its bound"})
    return int(not set(tally) <= allowed or tally["right"] * 100 < options.right * total)


if __name__ == "__main__":
    sys.exit(main())
