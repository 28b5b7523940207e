"""Presses Ctrl-C on a compile whose worker hangs, and looks for what is left.

Usage: interrupt.py TEMPORARY-FOLDER COMPILER ARGUMENTS...
"""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path


def commands_in(session):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            fields = (process / "stat").read_text().rsplit(")", 1)[1].split()
            if int(fields[3]) == session and fields[0] != "Z":
                found.append((process / "cmdline").read_text())
        except OSError:
            pass
    return found


def wait_until(condition, complaint):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, complaint
        time.sleep(0.05)


folder = Path(sys.argv[1]).absolute()
signal.signal(signal.SIGINT, signal.default_int_handler)
compiler = subprocess.Popen(
    sys.argv[2:], env=os.environ | {"TMPDIR": str(folder)}, start_new_session=True
)


def hangs():
    commands = commands_in(compiler.pid)
    if "OCC_REMARKS_PTXAS" in os.environ:
        return any(c.startswith("sleep") for c in commands)
    return sum("occ-remarks-worker" in c for c in commands) == 2


wait_until(hangs, "the worker never started")
os.killpg(compiler.pid, signal.SIGINT)
assert compiler.wait() != 0
wait_until(lambda: not commands_in(compiler.pid), "a process was left")
left = list(folder.glob("occ-remarks*"))
assert not left, left
