"""Measures what occ-remarks costs, as ratios from interleaved runs.

Usage: test/bench/run.py BUILD [--rounds N] [--only WORD]
BUILD is a release build for LLVM 22. The set-up of test/run must be there.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import inputs

ROOT = Path(__file__).resolve().parent.parent.parent
sys.path.append(str(ROOT / "test" / "tools"))
import generate


@dataclass
class Case:
    """Shell commands to compare with the first of them."""

    title: str
    commands: dict[str, str]
    prepare: list[str] = field(default_factory=list)
    files: dict[str, Callable[[], str]] = field(default_factory=dict)


def cases(plugin: Path) -> list[Case]:
    occ = f" -fpass-plugin={shlex.quote(str(plugin))}"
    at_link = f" --load-pass-plugin={shlex.quote(str(plugin))}"
    device = "-nogpuinc -nogpulib -w --cuda-device-only -O2 -c"
    host = "clang++ -O2 -c host.cpp"
    hip = f"clang -x hip {device} --offload-arch=gfx90a amd.cu"
    both_jobs = hip.replace("--cuda-device-only", "")
    trace = shlex.quote(str(ROOT / "test/lit/launches/Inputs/kernel_trace.csv"))
    lld = "ld.lld -shared -plugin-opt=mcpu=gfx90a amd.bc -o amd.so"
    cuda = f"clang -x cuda {device} --offload-arch=sm_80 nvidia.cu"
    flang = "flang -O2 -fopenmp --offload-arch=gfx90a -nogpulib -fPIC"
    link = "-shared -Lrt -Xoffload-linker -Lrt -Xoffload-linker -lompdevice"
    explain = "OCC_REMARKS_EXPLAIN=1 "
    amd: dict[str, Callable[[], str]] = {
        "amd.cu": lambda: generate.Generator(7, amd=True).source(24)
    }

    def fortran(title: str, kernels: int, host_routines: int) -> Case:
        compile_only = f"{flang} -c solver.f90"
        return Case(
            title,
            {
                "no plugin": compile_only,
                "plugin, stand-in": compile_only + occ,
                "plugin, runtime": "OCC_REMARKS_DEVICE_RUNTIME=rt/libompdevice.a "
                + compile_only
                + occ,
                "compile and link": f"{compile_only} && {flang} {link} solver.o",
            },
            [f"{shlex.quote(str(ROOT / 'test/tools/device-runtime'))} rt gfx90a"],
            {"solver.f90": lambda: inputs.fortran_source(kernels, host_routines)},
        )

    return [
        Case(
            "host-only compile",
            {"no plugin": host, "plugin": host + occ},
            files={"host.cpp": inputs.host_source},
        ),
        Case(
            "AMD compile, 24 kernels",
            {
                "no plugin": hip,
                "plugin": hip + occ,
                "LLVM's own remarks": hip + " -Rpass-analysis=kernel-resource-usage",
            },
            files=amd,
        ),
        Case(
            "AMD link, 24 kernels",
            {"no plugin": lld, "plugin": lld + at_link},
            [f"{hip} -emit-llvm --no-gpu-bundle-output -o amd.bc"],
            amd,
        ),
        Case(
            "explain, with -g",
            {
                "no plugin": f"{hip} -g",
                "no tried advice": f"{explain} OCC_REMARKS_TRY=0 {hip} -g {occ}",
                "tried advice": f"{explain} {hip} -g {occ}",
                "one more code generation": f"{hip} -g && llc -filetype=obj g.bc",
            },
            [f"{hip} -g -emit-llvm --no-gpu-bundle-output -o g.bc"],
            amd,
        ),
        fortran("flang -c, 1 kernel", 1, 0),
        fortran("flang -c, 12 kernels and 12 host routines", 12, 12),
        fortran("flang -c, 12 kernels alone", 12, 0),
        Case(
            "flang -c, a routine from another module",
            {
                f"{title} objects": f"cd {folder} && {flang} -c ../caller.f90 {occ}"
                for title, folder in (("no other", "few"), ("5,000 other", "many"))
            },
            [
                f"cp {shlex.quote(str(ROOT))}/test/lit/trial/Inputs/[cs]*.f90 .",
                # Not named after its module, and older than the rest: the worst case.
                f"for d in few many; do mkdir $d && {flang} -c state.f90 -J$d -o $d/eos.o; done",
                "echo end > main.f90 && flang -c main.f90",
                "for d in $(seq 50); do mkdir many/$d && tee $(seq -f many/$d/%g.o 99) < main.o > many/$d/0.o; done",
            ],
        ),
        Case(
            "NVIDIA compile, 24 kernels",
            {
                "one more ptxas": f"{cuda} && ptxas -O2 -arch sm_80 n.ptx -o n.cubin",
                "plugin": cuda + occ,
                "no plugin": cuda,
            },
            [f"{cuda} -S -o n.ptx"],
            {"nvidia.cu": lambda: generate.Generator(7, amd=False).source(24)},
        ),
        Case(
            "a binary with 10,000 kernels",
            {
                "llvm-readelf --notes": "llvm-readelf --notes many.o",
                "report": "occ-remarks report many.o",
            },
            ["llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -filetype=obj many.ll"],
            {"many.ll": lambda: inputs.many_kernels_ir(10_000)},
        ),
        Case(
            "HIP compile with its host job, 24 kernels",
            {"no plugin": both_jobs, "plugin": both_jobs + occ},
            files=amd,
        ),
        Case(
            "a trace of launches",
            {
                f"{n:,}": f"(head -1 {trace}; yes \"$(sed 1d {trace})\" | head -{n})"
                " | occ-remarks report --profile=- old10000.json"
                for n in (1_000_000, 10_000_000)
            },
        ),
        Case(
            "report on records",
            {f"{n:,}": f"occ-remarks report old{n}.json" for n in (10_000, 100_000)},
        ),
        Case(
            "diff on records",
            {
                f"{n:,}": f"occ-remarks diff old{n}.json new{n}.json; [ $? = 1 ]"
                for n in (10_000, 100_000)
            },
        ),
    ]


def measure(command: str) -> tuple[float, int]:
    """Returns the seconds on the clock, and the peak KiB of the largest process."""
    # GNU time forks from a small process. A child of ours would count our memory.
    timed = ["/usr/bin/time", "-f%M", "-o", "peak", "sh", "-c", command]
    start = time.perf_counter()
    subprocess.run(
        timed, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - start, int(Path("peak").read_text())


def run(case: Case, rounds: int) -> None:
    for name, text in case.files.items():
        Path(name).write_text(text())
    for command in case.prepare:
        subprocess.run(command, shell=True, check=True)
    samples: dict[str, list[tuple[float, int]]] = {name: [] for name in case.commands}
    for turn in range(rounds):
        for name in list(case.commands)[:: -1 if turn % 2 else 1]:
            samples[name].append(measure(case.commands[name]))

    (first, base), *others = samples.items()
    seconds = statistics.median(sample[0] for sample in base)
    print(f"{case.title}, against {first} ({seconds:.2f} s)")
    for name, found in others:
        times = [a[0] / b[0] for a, b in zip(found, base)]
        memory = statistics.median(a[1] / b[1] for a, b in zip(found, base))
        low, middle, high = statistics.quantiles(times)
        print(
            f"  {name:26} {middle:6.3f}x time (quartiles {low:.3f} to {high:.3f})"
            f" {memory:6.3f}x memory",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--only", default="", help="cases with this in their title")
    options = parser.parse_args()

    build = options.build.resolve()
    llvm = subprocess.check_output(["llvm-config-22", "--bindir"], text=True).strip()
    folders = [str(build / "bin"), llvm, str(ROOT / ".deps/cuda/bin")]
    os.environ["PATH"] = os.pathsep.join([*folders, os.environ["PATH"]])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for kernels in (10_000, 100_000):
            inputs.write_record(Path(f"old{kernels}.json"), kernels, 0)
            inputs.write_record(Path(f"new{kernels}.json"), kernels, 16)
        for case in cases(build / "lib" / "libOccRemarks.so"):
            if options.only in case.title:
                run(case, options.rounds)


if __name__ == "__main__":
    main()
