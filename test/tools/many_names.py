"""Writes many.json, a record of N instances step<I>, and many.csv, a trace that fits none of them.

The trace is from a build in which they had a second template argument, so all names start alike.
"""

import json
import sys
from pathlib import Path


def write(count: int, stem: Path) -> None:
    kernels = [
        {
            "symbol": f"_Z4stepILi{i}EEvPf",
            "arch": "gfx90a",
            "basis": "final",
            "resources": {"vgprs": 32, "sgprs": 10, "shared_bytes": 0},
        }
        for i in range(count)
    ]
    record = {"format": "occ-remarks", "version": 1, "kernels": kernels}
    stem.with_suffix(".json").write_text(json.dumps(record))
    sizes = [f"{kind}_Size_{axis}" for kind in ("Workgroup", "Grid") for axis in "XYZ"]
    rows = [",".join(["Kernel_Name", "Start_Timestamp", "End_Timestamp", *sizes])]
    rows += [f'"void step<{i}, 2>(float*)",1000,1500,256,1,1,1024000,1,1' for i in range(count)]
    stem.with_suffix(".csv").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    write(int(sys.argv[1]), Path("many"))
