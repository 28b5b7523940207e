"""Edits a program of several files, rebuilds only parts of it, and gates the result.

The gate runs on the build's folder, on its records and on its executable. It must fail whenever
it fails on a clean build of the same sources, and it must pass on a complete build that is no
worse. Needs occ-remarks and the compiler on the PATH. Run it in an empty folder.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import small_programs

GATED = ("build", "build/records", "build/program")


class Build:
    def __init__(self, folder: Path, options: argparse.Namespace) -> None:
        self.options = options
        self.project = small_programs.PROJECTS[options.language]
        self.folder = folder.resolve()
        self.sizes = dict.fromkeys(self.project.knobs, small_programs.SMALL)
        # The files that a complete build would compile, and whether it would link.
        self.due = set(self.project.units)
        self.is_linked = False
        # ccache declines Fortran. This does the same for it: a hit copies the files, and runs nothing.
        self.cache: dict[str, dict[Path, bytes]] = {}
        self.hits = 0
        (self.folder / "build").mkdir(parents=True)
        for name in self.project.texts:
            self.write(name)

    def write(self, name: str) -> None:
        (self.folder / name).write_text(self.project.texts[name].format(**self.sizes))

    def edit(self, knob: str, size: int) -> None:
        self.sizes[knob] = size
        name, users = self.project.knobs[knob]
        self.write(name)
        self.due |= users

    def run(self, command: list[str], records: bool = True) -> None:
        settings = {
            "OCC_REMARKS_DEVICE_RUNTIME": str(self.options.runtime / "libompdevice.a"),
            "OCC_REMARKS_RECORDS": "records" if records else "",
            "OCC_REMARKS_QUIET": "1",
            "CCACHE_DIR": str(self.folder / "ccache"),
            "CCACHE_SLOPPINESS": "include_file_mtime,include_file_ctime",
        }
        subprocess.run(command, cwd=self.folder / "build", env=os.environ | settings, check=True)

    def driver(self) -> list[str]:
        return [self.project.compiler, "-O3", "-fopenmp", "--offload-arch=gfx90a", "-nogpulib"]

    def compile(self, unit: str) -> None:
        command = [*self.driver(), f"-fpass-plugin={self.options.plugin}", "-c", f"../{unit}"]
        made = [self.folder / "build" / Path(unit).with_suffix(e) for e in (".o", ".mod")]
        record = next((self.folder / "build").glob(f"records/{unit}-*"), None)
        written = record and record.stat().st_mtime_ns
        if not self.options.cache:
            self.run(command)
        elif self.options.language == "c":
            self.run(["ccache", *command])
        else:
            text = (self.folder / unit).read_text()
            modules = sorted((self.folder / "build").glob("*.mod"))
            key = text + "".join(m.read_text() for m in modules if f"use {m.stem}" in text)
            if key not in self.cache:
                self.run(command)
                self.cache[key] = {path: path.read_bytes() for path in made if path.exists()}
            for path, content in self.cache[key].items():
                if path.read_bytes() != content or path.suffix == ".o":
                    path.write_bytes(content)
        self.hits += bool(record and record.stat().st_mtime_ns == written)
        self.due.discard(unit)
        # A file that was compiled against an old .mod file is due again once that is new.
        self.due |= self.project.readers.get(unit, set())
        self.is_linked = False

    def link(self) -> None:
        runtime = f"-L{self.options.runtime}"
        command = [*self.driver(), *(Path(u).stem + ".o" for u in self.project.units), runtime]
        for word in (runtime, "-lompdevice", f"--load-pass-plugin={self.options.plugin}"):
            command += ["-Xoffload-linker", word]
        self.run([*command, "-Wl,--unresolved-symbols=ignore-all", "-o", "program"])
        self.is_linked = True

    def complete(self) -> None:
        for unit in self.project.units:
            if unit in self.due:
                self.compile(unit)
        self.link()

    def shuffle_times(self, chance: random.Random) -> None:
        """As when a build is copied or unpacked, the files get new times in any order."""
        files = [path for path in (self.folder / "build").rglob("*") if path.is_file()]
        now = max(path.stat().st_mtime_ns for path in self.folder.rglob("*"))
        for order, path in enumerate(chance.sample(files, len(files))):
            os.utime(path, ns=(now + order, now + order))

    def passes(self, baseline: Path, gated: str) -> bool:
        runtime = f"--device-runtime={self.options.runtime}/libompdevice.a"
        command = ["occ-remarks", "diff", runtime, str(baseline), gated]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        print(f"  {gated}: status {done.returncode}", *done.stderr.splitlines(), sep="\n    ")
        return done.returncode == 0


def check(seed: int, options: argparse.Namespace, clean: dict[str, bool]) -> Counter[str]:
    """`clean` remembers whether a clean build passes, by its sizes."""
    chance = random.Random(seed)
    build = Build(Path(f"{options.language}{seed}"), options)
    build.complete()
    baseline = build.folder / "baseline.json"
    build.run(["occ-remarks", "report", "--format=baseline", "-o", str(baseline), "program"], False)
    tally = Counter[str]()
    for step in range(options.steps + 1):
        if step:
            # Mostly, one part is large at a time, so that nothing else hides it.
            large = [knob for knob, size in build.sizes.items() if size != small_programs.SMALL]
            for knob in large:
                build.edit(knob, small_programs.SMALL)
            if large:
                build.complete()
            if not large or chance.random() < 0.6:
                build.edit(chance.choice(sorted(build.sizes)), small_programs.LARGE)
            for unit in build.project.units:
                if unit in build.due and chance.random() < 0.75:
                    build.compile(unit)
            if chance.random() < 0.3:
                build.link()
        if not build.due and chance.random() < 0.4:
            build.shuffle_times(chance)
        if (sizes := str(build.sizes)) not in clean:
            shutil.rmtree("clean", ignore_errors=True)
            fresh = Build(Path("clean"), options)
            for knob, size in build.sizes.items():
                fresh.edit(knob, size)
            fresh.complete()
            clean[sizes] = fresh.passes(baseline, "build/program")
        is_complete = build.is_linked and not build.due
        print(f"seed {seed}, step {step}: {sizes}, due {sorted(build.due)}, linked {build.is_linked}")
        for gated in GATED:
            passes = build.passes(baseline, gated)
            if not clean[sizes]:
                verdict = "wrongly passed" if passes else "rightly failed"
            elif is_complete:
                verdict = "rightly passed" if passes else "wrongly failed"
            else:
                continue
            tally[verdict] += 1
            print(f"  {verdict}")
    tally["cache hits"] += build.hits
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument("--runtime", type=lambda p: Path(p).resolve(), required=True)
    parser.add_argument("--language", choices=small_programs.PROJECTS, required=True)
    parser.add_argument("--cache", action="store_true", help="compile through a compiler cache")
    parser.add_argument("--seed", type=int, default=0, help="of the first build")
    parser.add_argument("--builds", type=int, default=1)
    parser.add_argument("--steps", type=int, default=5)
    options = parser.parse_args()
    clean: dict[str, bool] = {}
    seeds = range(options.seed, options.seed + options.builds)
    tally = sum((check(seed, options, clean) for seed in seeds), Counter[str]())
    print(", ".join(f"{count} {what}" for what, count in sorted(tally.items())))
    is_wrong = tally["wrongly passed"] or tally["wrongly failed"]
    is_idle = not tally["rightly failed"] or (options.cache and not tally["cache hits"])
    return int(bool(is_wrong or is_idle))


if __name__ == "__main__":
    sys.exit(main())
