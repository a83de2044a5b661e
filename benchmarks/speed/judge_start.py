"""How long a typed `rummyref judge` takes from start to exit, side by side with an earlier commit.

Run as `python -m benchmarks.speed.judge_start [COMMIT]`. The target is at most a tenth slower.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.figures import TIMING_NOISE, Figure, check

ROOT = Path(__file__).resolve().parents[2]
FIRST_RELEASE = "3ca205c"
MOST_RATIO = 1.1
RUNS = 15
COMMAND = ("judge", "--before", "R5 R6 R7", "--after", "R5 R6 R7 R9 / K9 B9 J")


def seconds(tree: Path, home: Path) -> float:
    """The processor time of one run of the code in this tree, with an empty config and no stored data."""
    own = {"PYTHONPATH": tree, "RUMMYREF_CONFIG": home / "config.toml", "RUMMYREF_DATA_DIR": home / "data"}
    environment = {
        **os.environ,
        **{key: str(value) for key, value in own.items()},
        "PYTHONDONTWRITEBYTECODE": "",
    }
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    program = "from device.cli.main import main; raise SystemExit(main())"
    subprocess.run(
        [sys.executable, "-c", program, *COMMAND], cwd=tree, env=environment, check=True, capture_output=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(commit: str = FIRST_RELEASE) -> int:
    with tempfile.TemporaryDirectory() as folder:
        earlier = Path(folder)
        (earlier / "config.toml").touch()
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x"], input=archive, cwd=earlier, check=True)
        # The first run of each compiles its modules, and is left out.
        pairs = [(seconds(earlier, earlier), seconds(ROOT, earlier)) for _ in range(RUNS + 1)][1:]
    then, now = (median(times) for times in zip(*pairs, strict=True))
    ratio = median(new / old for old, new in pairs)
    print(f"A typed judge: {now * 1000:.0f} ms, and {then * 1000:.0f} ms at {commit}. Ratio: {ratio:.2f}.")
    figure = Figure(
        "A typed `rummyref judge`, from start to exit",
        1000 * now,
        None,
        round(1000 * then * MOST_RATIO),
        unit=" ms",
        noise=TIMING_NOISE,
    )
    return check([figure], "performance.md", "Measured")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
