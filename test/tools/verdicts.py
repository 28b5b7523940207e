"""Judges a predicted occupancy by the resources in a linked program."""

from typing import Any

import oracles

SIMDS = 4
WAVE = 64
HELD = ("right", "in range")


def round_up(count: int, granule: int) -> int:
    return max(1, -(-count // granule)) * granule


def waves_on_cdna(used: oracles.Resources, threads: int) -> int:
    """Waves per CU of gfx90a or gfx942, from AMD's limits and not from the product."""
    per_block = round_up(threads, WAVE) // WAVE
    by_vgprs = 512 // round_up(used["vgprs"], 8)
    by_sgprs = 800 // (round_up(used["sgprs"], 16) + 16)
    by_lds = 65536 // round_up(used["shared_bytes"], 512)
    return min(min(8, by_vgprs, by_sgprs) * SIMDS // per_block, by_lds) * per_block


def judge(kernel: dict[str, Any], used: oracles.Resources) -> str:
    occupancy = kernel.get("occupancy")
    if not occupancy or kernel["basis"] == "partial":
        return "incomplete"
    real = waves_on_cdna(used, kernel["launch"]["block_size"])
    waves = occupancy["waves"]
    if waves == real:
        return "right"
    if occupancy.get("least_waves", waves) <= real <= occupancy.get("most_waves", waves):
        return "in range"
    if real > waves:
        return "too low"
    kinds = [doubt["kind"] for doubt in kernel.get("doubts", [])]
    return "below its bound" if {"beyond-stand-in", "region-call"} & set(kinds) else "too high"
