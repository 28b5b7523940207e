"""Prints a record like that of a template library: 50 kernels on nine chips.

Kernels 0 to 39 have 32 + 4 * NUMBER registers, and the other ten have no
numbers. Kernel 39 spills, and kernel 38 has a cause and a cure.
"""

import json

CHIPS = ["sm_75", "sm_80", "sm_86", "sm_89", "sm_90", "sm_100", "sm_103", "sm_120", "sm_121"]
POLICY = ", ".join(f"library::detail::policy_{n}<unsigned long long>" for n in range(4))


def kernel(number: int, chip: str) -> dict[str, object]:
    record: dict[str, object] = {
        "id": f"generate{number}@a&b.cu#1",
        "name": f"library::detail::generate_sequence<{POLICY}, engine_{number:02}>",
        "file": "src/generators/pseudorandom/generate.cu",
        "line": 10 + number,
        "arch": chip,
        "basis": "final",
        "launch": {"block_size": 128, "block_size_from": "user", "dynamic_shared_bytes": 0},
    }
    if number >= 40:
        return record | {"basis": "unknown", "notes": ["ptxas was not found"]}
    spilled = 136 if number == 39 else 0
    resources = {
        "registers": 32 + 4 * number,
        "shared_bytes": 1024,
        "scratch_bytes": spilled,
        "spill_store_bytes": spilled,
        "callee_spill_store_bytes": 0,
    }
    if number == 38:
        record["origin"] = {"model": "openmp", "mode": "generic"}
        tried = {
            "kind": "registers",
            "limit": 168,
            "waves": 12,
            "resources": resources | {"registers": 168},
            "how": "__maxnreg__(168)",
        }
        record["explain"] = {"tried": [tried]}
    return record | {"resources": resources}


kernels = [kernel(number, chip) for number in range(50) for chip in CHIPS]
print(json.dumps({"format": "occ-remarks", "version": 1, "kernels": kernels}))
