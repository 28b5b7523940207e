"""Compares the remarks at -c with the executable, for generated Fortran programs.

Needs flang and llvm-readelf on the PATH. Run it in an empty folder.
"""

import argparse
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fortran_programs
import oracles
import verdicts


def check(seed: int, options: argparse.Namespace) -> Counter[str]:
    program = fortran_programs.generate(seed)
    folder = Path(f"program{seed}").resolve()
    folder.mkdir()
    flang = ["flang", options.level, "-fopenmp", "--offload-arch=gfx90a", options.rocm]
    runtime = options.runtime.resolve()
    environment = os.environ | {"OCC_REMARKS_RECORDS": "records", "OCC_REMARKS_QUIET": "1"}
    if not options.stand_in:
        environment["OCC_REMARKS_DEVICE_RUNTIME"] = str(runtime / "libompdevice.a")
    for name, text in program.sources.items():
        (folder / name).write_text(text)
        command = [*flang, "-c", name, f"-fpass-plugin={options.plugin.resolve()}"]
        subprocess.run(command, cwd=folder, env=environment, check=True)
    objects = [str(Path(name).with_suffix(".o")) for name in program.link_order]
    link = [f"-L{runtime}", "-Xoffload-linker", f"-L{runtime}"]
    link.append("-Wl,--unresolved-symbols=ignore-all")
    subprocess.run([*flang, *objects, *link, "-o", "program"], cwd=folder, check=True)

    truth = oracles.ask(folder / "program")
    kernels = oracles.read_records(folder / "records")
    tally = Counter({"incomplete": len(truth) - len(kernels)})
    for kernel in kernels:
        used = oracles.truth_about(kernel, truth)
        verdict = verdicts.judge(kernel, used)
        tally[verdict] += 1
        tally["with a range"] += "most_waves" in kernel.get("occupancy", {})
        if verdict != "right":
            print(f"program{seed} {kernel['name']}: {verdict}; {kernel['resources']} against {used}")
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--runtime", type=Path, required=True, help="from device-runtime")
    parser.add_argument("--rocm-device-lib-path", required=True)
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    parser.add_argument("--programs", type=int, default=3)
    parser.add_argument("--level", default="-O3")
    parser.add_argument("--stand-in", action="store_true", help="hide the runtime at -c")
    parser.add_argument("--right", type=float, default=95, help="the least share, in percent")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    options.rocm = f"--rocm-device-lib-path={Path(options.rocm_device_lib_path).resolve()}"

    seeds = range(options.seed, options.seed + options.programs)
    with ThreadPoolExecutor(options.jobs) as pool:
        tally = sum(pool.map(lambda seed: check(seed, options), seeds), Counter[str]())
    ranges = tally.pop("with a range", 0)
    total = tally.total()
    counts = ", ".join(f"{count} {verdict}" for verdict, count in tally.most_common())
    print(f"{total} kernels: {counts}; {ranges} have a range")
    allowed = set(verdicts.HELD)
    if options.stand_in:
        allowed |= {"too low", "below its bound"}
    return int(not set(tally) <= allowed or tally["right"] * 100 < options.right * total)


if __name__ == "__main__":
    sys.exit(main())
