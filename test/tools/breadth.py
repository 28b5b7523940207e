"""Compiles generated kernels with and without the plugin.

The outputs must be the same bytes, and the records must agree with llvm-readelf
or with the driver's own ptxas -v. It works in the current folder, with the
clang on PATH, and keeps the source of each file that shows a fault.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import generate
import oracles

AMD = ["gfx803", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx1030", "gfx1100"]
AMD += ["gfx1201"]
NVIDIA = ["sm_75", "sm_80", "sm_86", "sm_89", "sm_90"]
KERNELS_PER_FILE = 5


def command_for(chance: random.Random, amd: bool) -> list[str]:
    command = ["clang", "-x", "hip" if amd else "cuda", "-nogpuinc", "-nogpulib", "-w"]
    command += ["--cuda-device-only", "-fuse-cuid=none", "-c", "source.cu"]
    command += [f"--offload-arch={chance.choice(AMD if amd else NVIDIA)}"]
    command += [chance.choice(["-O0", "-O1", "-O2", "-O2", "-O3", "-Os"])]
    command += chance.choice([[], [], ["-gline-tables-only"]])
    if amd:
        command += chance.choice([[], [], ["-mcumode"], ["-mwavefrontsize64"]])
        return [*command, "--no-gpu-bundle-output", "-o", "out"]
    # ptxas writes its input's name into the cubin, so that name must not vary.
    return [*command, "-Xcuda-ptxas", "-v", "-save-temps", "-o", "out"]


def check(seed: int, plugin: Path, folder: Path) -> list[str]:
    """Returns the faults that one generated file shows."""
    chance = random.Random(seed)
    amd = seed % 3 != 0
    command = command_for(chance, amd)
    source = generate.Generator(seed, amd).source(KERNELS_PER_FILE)
    (folder / "source.cu").write_text(source)
    settings = {"OCC_REMARKS_RECORDS": "records", "OCC_REMARKS_QUIET": "1"}
    if chance.random() < 0.3:
        settings |= {"OCC_REMARKS_EXPLAIN": "1", "OCC_REMARKS_TRY": "0"}

    outputs = []
    for extra in ([], [f"-fpass-plugin={plugin}"]):
        run = subprocess.run(
            command + extra,
            cwd=folder,
            env=os.environ | settings,
            capture_output=True,
            text=True,
            check=False,
        )
        if run.returncode != 0:
            return [f"{' '.join(command + extra)} failed: {run.stderr[:300]}"]
        outputs.append((folder / "out").read_bytes())
    faults = [] if outputs[0] == outputs[1] else ["the output differs"]

    truth = oracles.ask(folder / "out") if amd else oracles.read_ptxas_log(run.stderr)
    ours = oracles.read_records(folder / "records")
    if [k["basis"] for k in ours] != ["final"] * KERNELS_PER_FILE:
        return [*faults, f"not {KERNELS_PER_FILE} final kernels: {run.stderr[:300]}"]
    for kernel in ours:
        faults += oracles.differences(kernel, truth)
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=1, help="of the first file")
    parser.add_argument("--files", type=int, default=10)
    options = parser.parse_args()

    total = 0
    for seed in range(options.seed, options.seed + options.files):
        folder = Path(f"seed{seed}")
        folder.mkdir()
        faults = check(seed, options.plugin.resolve(), folder)
        for fault in faults:
            print(f"seed {seed}: {fault}", flush=True)
        total += len(faults)
        if not faults:
            shutil.rmtree(folder)
    kernels = options.files * KERNELS_PER_FILE
    print(f"{kernels} kernels in {options.files} files: {total} faults")
    return 1 if total else 0


if __name__ == "__main__":
    sys.exit(main())
