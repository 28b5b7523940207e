"""Runs a command on a terminal: on_terminal.py WIDTH COMMAND...

Prints its output with each escape character as "ESC", and fails if a line is
too wide or the command fails.
"""

import contextlib
import os
import pty
import re
import subprocess
import sys
import termios


def main(width: int, command: list[str]) -> int:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, width))
    process = subprocess.Popen(command, stdout=theirs)
    os.close(theirs)
    output = b""
    # Linux ends a terminal's output with an error.
    with contextlib.suppress(OSError):
        while more := os.read(ours, 1 << 16):
            output += more
    for line in output.decode().splitlines():
        print(line.replace("\x1b", "ESC"))
        if len(re.sub(r"\x1b\[[0-9;]*m", "", line)) > width:
            sys.exit(f"wider than {width}: {line}")
    return process.wait()


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
