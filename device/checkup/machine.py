"""Checks of the computer itself: versions, storage, power and the service."""

import re
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from device.checkup.findings import Finding, Result, failed, passed, warned
from device.checkup.versions import versions_line
from device.hardware.system.power import board
from device.hardware.system.service import UNIT
from device.settings.paths import SERVICE_DATA
from device.storage.journal.store import JOURNAL_FILE

REINSTALL = "run `sudo systemd/install.sh` again, or reinstall rummyref with pip"
OLDEST = {"numpy": (1, 24), "onnxruntime": (1, 20), "gpiozero": (2, 0), "picamera2": (0, 3, 20)}
LEAST_FREE_MB = 100
LEAST_CAMERA_MEMORY_MB = 64  # four buffers at half resolution, and the pipeline's own
# Bits of `vcgencmd get_throttled`.
UNDER_VOLTAGE = 0x10001  # now, or since boot
TOO_HOT = 0xC000C  # throttled or at the soft limit, now or since boot


def check_versions(found: Mapping[str, str]) -> Finding:
    if found.get("onnxruntime") == "1.21.0":
        return failed("versions", "onnxruntime 1.21.0 crashes on a Pi 4", REINSTALL)
    for name, oldest in OLDEST.items():
        if name in found and tuple(map(int, re.findall(r"\d+", found[name]))) < oldest:
            return failed(
                "versions",
                f"{name} {found[name]} is older than {'.'.join(map(str, oldest))}",
                f"run `sudo apt update && sudo apt full-upgrade`, then {REINSTALL}",
            )
    return passed("versions", versions_line())


def check_data(folder: Path) -> list[Finding]:
    storage = check_storage(folder)
    return [storage, check_journal(folder / JOURNAL_FILE)] if storage.result is Result.OK else [storage]


def check_storage(folder: Path) -> Finding:
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    try:
        with tempfile.TemporaryFile(dir=existing) as probe:
            probe.write(b"rummyref")
    except OSError as error:
        remedy = "free some space, or choose another folder with --data-dir"
        if folder == SERVICE_DATA and isinstance(error, PermissionError):
            remedy = "run `sudo usermod -aG rummyref $USER` and log in again"
        return failed("storage", f"cannot write to {folder}: {error.strerror}", remedy)
    free = shutil.disk_usage(existing).free // 2**20
    if free < LEAST_FREE_MB:
        return failed(
            "storage",
            f"only {free} MB are free for {folder}",
            "free some space, or lower picture_megabytes under [storage] in the config",
        )
    return passed("storage", f"{folder} is writable, with {free:,} MB free")


def check_journal(path: Path) -> Finding:
    """Only reads. Setting a damaged journal aside is the referee's business."""
    if not path.exists():
        return passed("journal", "no game has been recorded yet")
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.OperationalError as error:
        return failed("journal", f"cannot open {path}: {error}", "see that this user may write to its folder")
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        return failed(
            "journal",
            f"{path} is damaged: {' '.join(verdict.split())}",
            "restart the referee, which makes it again from the spare copy; if it recurs, change the SD card",
        )
    return passed("journal", f"{path} is sound")


def check_pi() -> list[Finding]:
    """Checks that mean something only on a Raspberry Pi."""
    if board() is None:
        return []
    findings = [
        judge_power(output_of("vcgencmd", "get_throttled")),
        judge_memory(Path("/proc/meminfo").read_text()),
    ]
    if UNIT.exists():
        findings.append(judge_service(output_of("systemctl", "is-active", UNIT.name)))
    return [finding for finding in findings if finding is not None]


def judge_power(throttled: str) -> Finding | None:
    if not (match := re.search(r"0x[0-9a-fA-F]+", throttled)):
        return None
    flags = int(match[0], 16)
    if flags & UNDER_VOLTAGE:
        return warned(
            "power", "the voltage has been too low", "use the official power supply, with no extension lead"
        )
    if flags & TOO_HOT:
        return warned("power", "the Pi has slowed down to stay cool", "give it a heat sink or a fan")
    return passed("power", "no low voltage and no overheating since boot")


def judge_memory(meminfo: str) -> Finding | None:
    """A Pi 4's camera buffers come from the CMA pool. A Pi 5 keeps that pool small and does not use it."""
    sizes = {name: int(kb) // 1024 for name, kb in re.findall(r"Cma(Total|Free):\s+(\d+)", meminfo)}
    if sizes.get("Total", 0) <= LEAST_CAMERA_MEMORY_MB:
        return None
    detail = f"{sizes['Free']} of {sizes['Total']} MB are free"
    if sizes["Free"] < LEAST_CAMERA_MEMORY_MB:
        return warned("camera memory", detail, "if the camera does not open, restart the Pi")
    return passed("camera memory", detail)


def judge_service(state: str) -> Finding:
    if state == "active":
        return passed("service", "running, so it holds the camera and the pins")
    if state == "inactive":
        return warned("service", "stopped", "when you are done here, run `sudo systemctl start rummyref`")
    return failed("service", f"it is {state or 'unknown to systemd'}", "`journalctl -u rummyref -e` says why")


def output_of(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=5, check=False).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return ""
