"""Presses Ctrl-C on a compile whose worker hangs, and looks for what is left.

Usage: interrupt.py TEMPORARY-FOLDER COMPILER ARGUMENTS...
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

from processes import commands_in, wait_until

folder = Path(sys.argv[1]).absolute()
signal.signal(signal.SIGINT, signal.default_int_handler)
compiler = subprocess.Popen(
    sys.argv[2:], env=os.environ | {"TMPDIR": str(folder)}, start_new_session=True
)


def hangs():
    commands = commands_in(compiler.pid).values()
    if "OCC_REMARKS_PTXAS" in os.environ:
        return any(c.startswith("sleep") for c in commands)
    return sum("occ-remarks-worker" in c for c in commands) == 2


wait_until(hangs, "the worker never started")
os.killpg(compiler.pid, signal.SIGINT)
assert compiler.wait() != 0
wait_until(lambda: not commands_in(compiler.pid), "a process was left")
left = list(folder.glob("occ-remarks*"))
assert not left, left
