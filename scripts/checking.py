"""What the scripts that run inside a virtual machine share: running a command, a check, and waiting."""

import subprocess
import time

PATIENCE = 400  # seconds of the emulated machine's own clock


def sh(command, given=None, stderr=subprocess.PIPE):
    done = subprocess.run(command, shell=True, input=given, stdout=subprocess.PIPE, stderr=stderr, text=True)
    assert done.returncode == 0, f"{command}: {done.stdout} {done.stderr or ''}"
    return done.stdout.strip()


def check(what, holds):
    assert holds, what
    print("ok    ", what)


def until(probe, pause=0.5):
    """Gives the probe's first answer that is true. Its failures mean only that the box is not there yet."""
    deadline, failure = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if found := probe():
                return found
        except (AssertionError, OSError) as error:
            failure = error
        time.sleep(pause)
    raise TimeoutError from failure
