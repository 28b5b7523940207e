"""Watches the processes of one compile."""

import time
from pathlib import Path


def commands_in(session):
    """The command lines of those that have not ended, by their process numbers."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        try:
            fields = (process / "stat").read_text().rsplit(")", 1)[1].split()
            if int(fields[3]) == session and fields[0] != "Z":
                found[int(process.name)] = (process / "cmdline").read_text()
        except OSError:
            pass
    return found


def wait_until(condition, complaint):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, complaint
        time.sleep(0.02)
    return result
