"""Prints a record of COUNT made-up kernels: make_record.py COUNT [EDITED].

One kernel in EDITED gets 40 more registers. Occupancy is left to the reader.
"""

import json
import random
import sys

ARCHES = ["gfx90a", "gfx942", "gfx1100", "sm_80", "sm_90"]


def kernel(number: int, edited: bool, chance: random.Random) -> dict[str, object]:
    arch = chance.choice(ARCHES)
    routine, region = divmod(number, 3)
    module = f"module_{routine // 20}"
    stem = f"_QM{module}Pcompute_boundary_fluxes_{routine}"
    line = 40 + 300 * (routine % 20) + 90 * region
    registers = chance.randint(8, 200) + (40 if edited else 0)
    spills = chance.choice([0, 0, 0, chance.randint(1, 300)])
    resources = {
        "shared_bytes": chance.choice([0, 0, 4 * chance.randint(1, 12000)]),
        "scratch_bytes": 4 * spills,
    }
    if arch.startswith("sm_"):
        resources |= {"registers": registers, "spill_store_bytes": 4 * spills}
    else:
        resources |= {"vgprs": registers, "sgprs": chance.randint(10, 102), "vgpr_spills": spills}
    return {
        "id": f"{stem}#{region + 1}",
        "symbol": f"__omp_offloading_fe00_{routine // 20:x}_{stem}_l{line}",
        "name": f"{module}::compute_boundary_fluxes_{routine}",
        "file": f"src/simulation/{module}.f90",
        "line": line,
        "arch": arch,
        "compiler": "flang 22.1.8",
        "basis": "final",
        "resources": resources,
        "launch": {
            "block_size": chance.choice([64, 128, 256]),
            "block_size_from": "user",
            "dynamic_shared_bytes": 0,
        },
    }


def main(count: int, edited: int = 0) -> None:
    chance = random.Random(1)
    kernels = [kernel(n, edited > 0 and n % edited == 0, chance) for n in range(count)]
    print(json.dumps({"format": "occ-remarks", "version": 1, "kernels": kernels}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
