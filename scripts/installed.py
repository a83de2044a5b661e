"""Uses the installed command as its owner and systemd would. Run by check-installer.sh, inside its root."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

UNIT = Path("/etc/systemd/system/rummyref.service")


def replay():
    printed = subprocess.check_output(["rummyref", "replay", "/srv/game", "--players", "Ann,Bob", "--json"])
    got, expected = json.loads(printed), json.loads(Path("/srv/expected.json").read_text())
    for turn, wanted in zip(got["turns"], expected["turns"], strict=True):
        for key in wanted.keys() & turn.keys():
            arrange = sorted if key in ("tiles", "fouls") else str
            assert arrange(turn[key]) == arrange(wanted[key]), (turn, wanted)
    assert got["scores"] == expected["scores"], got["scores"]
    print(f"       {len(got['turns'])} verdicts as expected, and the scores {got['scores']}")


def doctor():
    done = subprocess.run(["rummyref", "doctor", "--json"], stdout=subprocess.PIPE, text=True)
    print(done.stdout)
    failed = {check["check"] for check in json.loads(done.stdout)["checks"] if check["result"] == "failed"}
    assert (done.returncode, failed - {"speed"}) == (1, {"camera"})


def address(printed):
    for line in printed:
        print(line, end="")
        if line.startswith("Scoreboard: "):
            return line.split()[1]
        assert "no scoreboard" not in line
    raise AssertionError("it stopped")


def service():
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(60)
        config = Path(folder, "config.toml")
        config.write_text('[web]\nhost = "127.0.0.1"\nport = 0\n')
        unit = dict(re.findall(r"^(\w+)=(.*)$", UNIT.read_text(), re.MULTILINE))
        process = subprocess.Popen(
            [*unit["ExecStart"].split(), "--config", config],
            umask=int(unit["UMask"], 8),
            env=os.environ | {"NOTIFY_SOCKET": f"{folder}/notify", "WATCHDOG_USEC": "4000000"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
            cwd=folder,
        )
        try:
            heard = [systemd.recv(64) for _ in range(4)]
            with build_opener(ProxyHandler({})).open(address(process.stdout), timeout=30) as page:
                assert b"<html" in page.read().lower()
        finally:
            process.terminate()
        assert b"READY=1" in heard and b"WATCHDOG=1" in heard, heard
        assert process.wait(10) == 0
    assert any(path.name != "kept" for path in Path("/var/lib/rummyref").iterdir()), "it made no journal"


if __name__ == "__main__":
    {"replay": replay, "doctor": doctor, "service": service}[sys.argv[1]]()
