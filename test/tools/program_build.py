"""Builds a generated Fortran program with flang, in a folder of its own."""

import argparse
import os
import subprocess
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import fortran_programs
import oracles


def parser_for(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--runtime", type=Path, required=True, help="from device-runtime")
    parser.add_argument("--rocm-device-lib-path", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    parser.add_argument("--programs", type=int, default=3)
    parser.add_argument("--one-kernel", action="store_true", help="in each program")
    parser.add_argument("--level", default="-O3")
    parser.add_argument("--stand-in", action="store_true", help="hide the runtime at -c")
    parser.add_argument("--jobs", type=int, default=1)
    return parser


class Build:
    def __init__(self, seed: int, options: argparse.Namespace) -> None:
        self.options = options
        self.program = fortran_programs.generate(seed, options.one_kernel)
        self.folder = Path(f"program{seed}").resolve()
        self.folder.mkdir()
        self.flang = ["flang", options.level, "-fopenmp", "--offload-arch=gfx90a"]
        self.flang.append(f"--rocm-device-lib-path={options.rocm_device_lib_path.resolve()}")

    def compile(self, name: str, text: str, flags: Sequence[str] = (), **settings: str) -> None:
        (self.folder / name).write_text(text)
        environment = os.environ | {f"OCC_REMARKS_{k}": v for k, v in settings.items()}
        command = [*self.flang, "-c", name, *flags]
        subprocess.run(command, cwd=self.folder, env=environment, check=True)

    def predict(self, **settings: str) -> list[dict[str, Any]]:
        """Compiles every file with the plugin, and returns the recorded kernels."""
        if not self.options.stand_in:
            settings["DEVICE_RUNTIME"] = str(self.options.runtime.resolve() / "libompdevice.a")
        plugin = f"-fpass-plugin={self.options.plugin.resolve()}"
        for name, text in self.program.sources.items():
            self.compile(name, text, [plugin], RECORDS="records", QUIET="1", **settings)
        return oracles.read_records(self.folder / "records")

    def link(self, flags: Sequence[str] = ()) -> oracles.Kernels:
        """Returns what llvm-readelf says of the executable."""
        objects = [str(Path(name).with_suffix(".o")) for name in self.program.link_order]
        runtime = f"-L{self.options.runtime.resolve()}"
        command = [*self.flang, *objects, runtime, "-Xoffload-linker", runtime, *flags]
        command += ["-Wl,--unresolved-symbols=ignore-all", "-o", "program"]
        subprocess.run(command, cwd=self.folder, check=True)
        return oracles.ask(self.folder / "program")


def tally_all(options: argparse.Namespace, check: Callable[[Build], Counter[str]]) -> Counter[str]:
    seeds = range(options.seed, options.seed + options.programs)
    with ThreadPoolExecutor(options.jobs) as pool:
        return sum(pool.map(lambda seed: check(Build(seed, options)), seeds), Counter[str]())
