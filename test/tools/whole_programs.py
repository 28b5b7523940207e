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
from typing import Any

import fortran_programs
import oracles

BLOCK_WAVES = 4


def round_up(count: int, granule: int) -> int:
    return max(1, -(-count // granule)) * granule


def waves_on_gfx90a(used: dict[str, int]) -> int:
    """Waves per CU at 256 threads, from AMD's limits and not from the product."""
    by_vgprs = 512 // round_up(used["vgprs"], 8)
    by_sgprs = 800 // (round_up(used["sgprs"], 16) + 16)
    by_lds = 65536 // round_up(used["shared_bytes"], 512)
    return min(8, by_vgprs, by_sgprs, by_lds) * BLOCK_WAVES


def judge(kernel: dict[str, Any], real: int) -> str:
    occupancy = kernel.get("occupancy")
    if not occupancy or kernel["basis"] == "partial":
        return "incomplete"
    waves = occupancy["waves"]
    if waves == real:
        return "right"
    if occupancy.get("least_waves", waves) <= real <= occupancy.get("most_waves", waves):
        return "in range"
    if real > waves:
        return "too low"
    kinds = [doubt["kind"] for doubt in kernel.get("doubts", [])]
    return "below its bound" if "beyond-stand-in" in kinds else "too high"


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
        real = waves_on_gfx90a(used)
        verdict = judge(kernel, real)
        tally[verdict] += 1
        tally["with a range"] += "most_waves" in kernel.get("occupancy", {})
        if verdict != "right":
            print(
                f"program{seed} {kernel['name']}: {verdict}; {kernel['resources'].get('vgprs')}"
                f" VGPRs against {used['vgprs']}, {kernel.get('occupancy', {}).get('waves')}"
                f" waves against {real}; {kernel['resources'].get('sgprs')} SGPRs against {used['sgprs']}"
            )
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
    allowed = {"right", "in range"} | ({"too low", "below its bound"} if options.stand_in else set())
    return int(not set(tally) <= allowed or tally["right"] * 100 < options.right * total)


if __name__ == "__main__":
    sys.exit(main())
