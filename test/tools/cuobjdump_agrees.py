"""Fails unless a JSON report on standard input agrees with cuobjdump -res-usage.

Usage: cuobjdump_agrees.py BINARY BASIS COUNT
"""

import json
import re
import subprocess
import sys

RESERVED_SHARED_BYTES = 1024


def main(binary: str, basis: str, count: str) -> None:
    usage = subprocess.check_output(["cuobjdump", "-res-usage", binary], text=True)
    kernels = json.load(sys.stdin)["kernels"]
    if len(kernels) != int(count):
        sys.exit(f"{len(kernels)} kernels, not {count}")
    for kernel in kernels:
        # A bare cubin has no line that names its chip.
        parts = usage.split(f"arch = {kernel['arch']}\n")[1:] or [usage]
        line = "".join(parts).split(f"Function {kernel['symbol']}:\n")[1]
        theirs = dict(re.findall(r"(\w+):(\w+)", line.splitlines()[0]))
        shared = int(theirs["SHARED"])
        if shared and int(re.findall(r"\d+", kernel["arch"])[0]) >= 90:
            shared -= RESERVED_SHARED_BYTES
        ours = kernel["resources"]
        stack = "UNKNOWN" if ours["dynamic_stack"] else str(ours["scratch_bytes"])
        found = (kernel["basis"], ours["registers"], ours["shared_bytes"], stack)
        wanted = (basis, int(theirs["REG"]), shared, theirs["STACK"])
        if found != wanted:
            sys.exit(f"{kernel['name']} on {kernel['arch']}: {found}, not {wanted}")


if __name__ == "__main__":
    main(*sys.argv[1:])
