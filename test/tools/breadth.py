"""Compiles generated kernels with and without the plugin.

The outputs must be the same bytes. Every kernel must have numbers, and they must be
those of llvm-readelf for a code object, and of the driver's own ptxas -v for CUDA.
It works in the current folder, with the compilers on PATH, and keeps the
source of each file that shows a fault.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import fortran_programs
import generate
import oracles

AMD = ["gfx803", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx1030", "gfx1100"]
AMD += ["gfx1201"]
NVIDIA = ["sm_75", "sm_80", "sm_86", "sm_89", "sm_90"]
KINDS = ["device", "whole", "c", "fortran"]


@dataclass
class Compile:
    file: str
    source: str
    command: list[str]
    # Whose numbers the records must have: "ptxas", a file's name, or "" for nobody's.
    oracle: str = ""
    chips: int = 1


def gpu_compile(seed: int, chance: random.Random, kernels: int, whole: bool) -> Compile:
    amd = seed % 3 != 0
    command = ["clang", "-x", "hip" if amd else "cuda", "-nogpuinc", "-nogpulib", "-w"]
    command += ["-fuse-cuid=none", "-c", "source.cu"]
    command += [f"--offload-arch={chance.choice(AMD if amd else NVIDIA)}"]
    command += [chance.choice(["-O0", "-O1", "-O2", "-O2", "-O3", "-Os"])]
    command += chance.choice([[], [], ["-gline-tables-only"]])
    if not whole:
        command += ["--cuda-device-only", *(["--no-gpu-bundle-output"] if amd else [])]
    if amd:
        command += chance.choice([[], [], ["-mcumode"], ["-mwavefrontsize64"]])
    else:
        # ptxas writes its input's name into the cubin, so that name must not vary.
        command += ["-Xcuda-ptxas", "-v", "-save-temps"]
    source = generate.Generator(seed, amd).source(kernels)
    return Compile("source.cu", source, command, ("" if whole else "out") if amd else "ptxas")


def openmp_compile(seed: int, chance: random.Random, kernels: int, fortran: bool) -> Compile:
    chips = chance.sample(["gfx90a", "gfx942", "gfx1100"], chance.choice([1] * 7 + [2]))
    flags = ["-fopenmp", "-nogpulib", "-c", chance.choice(["-O1", "-O2", "-O2", "-O3"])]
    flags += [f"--offload-arch={chip}" for chip in chips]
    if fortran:
        writer = fortran_programs.Writer(seed, is_alone=False)
        source = writer.module("m", [writer.subroutine(f"k{n}") for n in range(kernels)])
        return Compile("source.f90", source, ["flang", *flags, "source.f90"], chips=len(chips))
    source = "".join(
        f"void k{n}(int n, double *a, double s) {{\n#pragma omp target "
        + chance.choice(["teams distribute parallel for", "parallel for", "teams distribute"])
        + chance.choice(["", " reduction(+ : s)"])
        + "\nfor (int i = 9; i < n; ++i)\n  s += a[i] = "
        + " + ".join(f"a[i - {chance.randint(0, 9)}] / {k + 3}" for k in range(chance.randint(1, 9)))
        + ";\n}\n"
        for n in range(kernels)
    )
    return Compile("source.c", source, ["clang", *flags, "source.c"], chips=len(chips))


def check(seed: int, kind: str, kernels: int, plugin: Path, folder: Path) -> list[str]:
    """Returns the faults that one generated file shows."""
    chance = random.Random(seed)
    is_openmp = kind in ("c", "fortran")
    if is_openmp:
        job = openmp_compile(seed, chance, kernels, fortran=kind == "fortran")
    else:
        job = gpu_compile(seed, chance, kernels, whole=kind == "whole")
    (folder / job.file).write_text(job.source)
    settings = {"OCC_REMARKS_RECORDS": "records", "OCC_REMARKS_QUIET": "1"}
    if chance.random() < 0.3:
        settings |= {"OCC_REMARKS_EXPLAIN": "1", "OCC_REMARKS_TRY": "0"}
    if chance.random() < 0.3:
        settings["OCC_REMARKS_CACHE"] = "../cache"

    outputs = []
    for extra in ([], [f"-fpass-plugin={plugin}"]):
        run = subprocess.run(
            [*job.command, "-o", "out", *extra],
            cwd=folder,
            env=os.environ | settings,
            capture_output=True,
            text=True,
            check=False,
        )
        if run.returncode != 0:
            return [f"{' '.join(job.command + extra)} failed: {run.stderr[:300]}"]
        outputs.append((folder / "out").read_bytes())
    faults = [] if outputs[0] == outputs[1] else ["the output differs"]

    ours = oracles.read_records(folder / "records")
    allowed = ("predicted", "estimated", "partial") if is_openmp else ("final",)
    if len(ours) != kernels * job.chips or any(k["basis"] not in allowed for k in ours):
        return [*faults, f"not {kernels} kernels that are {allowed}: {run.stderr[:300]}"]
    if job.oracle:
        is_log = job.oracle == "ptxas"
        truth = oracles.read_ptxas_log(run.stderr) if is_log else oracles.ask(folder / job.oracle)
        for kernel in ours:
            faults += oracles.differences(kernel, truth)
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=1, help="of the first file")
    parser.add_argument("--files", type=int, default=10)
    parser.add_argument("--kernels", type=int, default=5, help="in each file")
    parser.add_argument(
        "--kind",
        choices=KINDS,
        default="device",
        help="HIP and CUDA, for the device only or with the host job; or OpenMP in C or Fortran",
    )
    options = parser.parse_args()

    total = 0
    for seed in range(options.seed, options.seed + options.files):
        folder = Path(f"seed{seed}")
        folder.mkdir()
        faults = check(seed, options.kind, options.kernels, options.plugin.resolve(), folder)
        for fault in faults:
            print(f"seed {seed}: {fault}", flush=True)
        total += len(faults)
        if not faults:
            shutil.rmtree(folder)
    print(f"{options.files * options.kernels} kernels in {options.files} files: {total} faults")
    return 1 if total else 0


if __name__ == "__main__":
    sys.exit(main())
