"""Checks that `occ-remarks run` passes signals both ways."""

import signal
import subprocess
import sys

RUN = ["occ-remarks", "run", "--", sys.executable, "-c"]
WAIT = "import sys; print(flush=True); sys.stdin.read()"


def status_after(number: signal.Signals, script: str) -> int:
    """Signals the launcher once the compiler runs, and waits for both to end."""
    pipe = subprocess.PIPE
    with subprocess.Popen([*RUN, script + WAIT], stdin=pipe, stdout=pipe) as process:
        assert process.stdout
        process.stdout.readline()
        process.send_signal(number)
        process.stdout.read()
        return process.wait()


def main() -> None:
    crash = subprocess.call([*RUN, "import os; os.abort()"])
    assert crash == -signal.SIGABRT, crash
    for number in signal.SIGTERM, signal.SIGHUP, signal.SIGKILL:
        assert status_after(number, "") == -number, number
    handler = "import os, signal; signal.signal(15, lambda *_: os._exit(9));"
    assert status_after(signal.SIGTERM, handler) == 9

    # As under nohup, and under a parent that reaps no children.
    ignored = "import signal as s; exit(5 if s.getsignal(s.SIGHUP) == s.SIG_IGN else 1)"
    shell = ["bash", "-c", 'trap "" HUP CHLD; exec "$@"', "bash"]
    assert subprocess.call([*shell, *RUN, ignored]) == 5


if __name__ == "__main__":
    main()
