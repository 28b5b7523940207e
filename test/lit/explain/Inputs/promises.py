"""Compares the advice on registers in one folder of records with the kernels in another."""

import json
import sys
from pathlib import Path


def kernels(folder):
    (record,) = Path(folder).iterdir()
    return {k["symbol"]: k for k in json.loads(record.read_text())["kernels"]}


tried, followed = map(kernels, sys.argv[1:])
for symbol, kernel in tried.items():
    (advice,) = (a for a in kernel["explain"]["tried"] if a["kind"] == "registers")
    assert advice["resources"] == followed[symbol]["resources"], (advice, followed[symbol])
print(len(tried), "kept")
