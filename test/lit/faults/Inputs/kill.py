"""Kills one process of an offload compile during its hand-over, and prints the exit status.

Usage: kill.py held|awaited VICTIM COMPILER ARGUMENTS...

"held" is after the device job, and before the driver goes on. "awaited" is while the
host job waits for a trial. The victim is the driver, the host job, the holder, the
worker, or the worker's child that runs the trial. The device job must read the pipe
"gate", so that the driver can be stopped in time.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from processes import commands_in, wait_until

moment, victim, *command = sys.argv[1:]
driver = subprocess.Popen(command, start_new_session=True)


def named(word):
    return [number for number, line in commands_in(driver.pid).items() if word in line]


def waiting_host_job():
    for number in named("-fembed-offload-object"):
        with suppress(OSError):
            # The standard streams may be sockets too.
            files = [f for f in Path(f"/proc/{number}/fd").iterdir() if int(f.name) > 2]
            if any(os.readlink(f).startswith("socket:") for f in files):
                return number
    return None


with open("gate", "w"):
    driver.send_signal(signal.SIGSTOP)
wait_until(lambda: named("occ-remarks-holder") and not named("-cc1"), "nothing was handed over")
victims = {"driver": driver.pid, "holder": named("occ-remarks-holder")[0]}
if "-fopenmp" in command:
    wait_until(lambda: len(named("occ-remarks-worker")) == 2, "the trial never started")
    workers = named("occ-remarks-worker")
    # The trial has a process group of its own.
    trial = wait_until(lambda: [w for w in workers if os.getpgid(w) == w], "there is no group")
    victims |= {"trial": trial[0], "worker": sum(workers) - trial[0]}
if moment == "awaited":
    driver.send_signal(signal.SIGCONT)
    victims["host"] = wait_until(waiting_host_job, "the host job never asked")

os.kill(victims[victim], signal.SIGKILL)
wait_until(lambda: victims[victim] not in commands_in(driver.pid), "the victim lives")
driver.send_signal(signal.SIGCONT)
status = driver.wait()
wait_until(lambda: not commands_in(driver.pid), "a process was left")
print("succeeded" if status == 0 else "failed")
