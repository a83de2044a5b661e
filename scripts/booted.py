"""Uses the service as its owner would, under real systemd. Run by check-service.sh, in its virtual machine.

With the argument `play` it runs beforehand, in the same root, and leaves games for the upgrade to keep.
"""

import json
import os
import re
import signal
import subprocess
import sys
import time
import traceback
from functools import partial
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import checking
from checking import PATIENCE, check, until

sh = partial(checking.sh, stderr=subprocess.STDOUT)

PYTHON = "/opt/rummyref/current/bin/python"
CONFIG = Path("/etc/rummyref/config.toml")
DROP_IN = Path("/run/systemd/system/rummyref.service.d/keys.conf")
KEYS = Path("/run/keys")
# This machine has neither buttons nor a Pi's name. Keys and a file stand in, and the hardening is unchanged.
WITH_KEYS = f"""
[Service]
StandardInput=file:{KEYS}
StandardOutput=journal
ExecStart=
ExecStart={PYTHON} /srv/as_a_pi.py run --keyboard --camera none
"""
AS_A_PI = """
import pathlib, sys
import device.cli.main
from device.hardware.system import power
power.BOARD_MODEL = pathlib.Path("/srv/model")
sys.exit(device.cli.main.main())
"""
PHONE = """
import time
from tests.device.hardware.cameras.phone import LOGIN, Phone
print(f"http://{LOGIN}@{Phone().place}/video", flush=True)
time.sleep(3600)
"""
page = "http://127.0.0.1:8080"
browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))


def get(route):
    with browser.open(f"{page}/api/{route}", timeout=60) as answer:
        return json.load(answer)


def notice(about):
    return next((one["message"] for one in get("state")["notices"] if one["about"] == about), "")


def unit(name):
    return sh(f"systemctl show rummyref --value --property {name}")


def restart():
    sh("systemctl daemon-reload; systemctl restart rummyref")
    until(lambda: get("state"))


def lend_keys():
    os.mkfifo(KEYS)
    keys = os.fdopen(os.open(KEYS, os.O_RDWR), "wb", buffering=0)
    Path("/srv/as_a_pi.py").write_text(AS_A_PI)
    Path("/srv/model").write_text("Raspberry Pi 5 Model B")
    DROP_IN.parent.mkdir(parents=True)
    DROP_IN.write_text(WITH_KEYS)
    restart()
    return keys


def press(keys, typed):
    def shown():
        state = get("state")
        return None if state["looking"] else [state[key] for key in ("headline", "seats", "game")]

    before = until(shown)
    keys.write(typed.encode())
    until(lambda: shown() not in (None, before))
    time.sleep(1)  # sooner, the next press would be taken for a bounce


def play(keys, turns):
    for seat in {0, 1} - {seat["seat"] for seat in get("state")["seats"] if seat["joined"]}:
        press(keys, str(seat + 1))
    press(keys, "h1")
    for turn in turns:
        press(keys, "1" if turn["player"] == "Ann" else "2")


def games():
    """All that the upgrade must keep."""
    state = get("state")
    history = json.loads(sh("runuser -u owner -- rummyref history --json"))
    return {
        "counts": [seat["count"] for seat in state["seats"]],
        "table": sorted(sorted(placed["tile"] for placed in row) for row in state["table"]),
        "match": {player["name"]: player["running_totals"] for player in state["match"]["players"]},
        "history": [[game["id"], game["state"], game["scores"]] for game in history],
    }


def play_two_games():
    """One to its scores, and three turns of the next."""
    global page
    turns = json.loads(Path("/srv/expected.json").read_text())["turns"]
    Path("/tmp/own.toml").write_text('[web]\nhost = "127.0.0.1"\nport = 0\n[panel]\nspeech = false\n')
    command = ["rummyref", "run", "--keyboard", "--camera", "/srv/game", "--config", "/tmp/own.toml"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as referee:
        try:
            page = (
                next(line for line in referee.stdout if b"Scoreboard" in line).decode().split()[1].rstrip("/")
            )
            play(referee.stdin, turns)
            time.sleep(2)  # for which the scores ignore a press
            press(referee.stdin, "1")
            play(referee.stdin, turns[:3])
        finally:
            referee.terminate()


def check_upgrade():
    until(lambda: get("state"))
    before = games()
    check(
        f"the first release is up, with a game scored and one in play: {before}", len(before["history"]) == 2
    )
    with CONFIG.open("a") as config:
        config.write("# the owner's line\n")
    printed = sh("SUDO_USER=owner /srv/new/systemd/install.sh")
    until(lambda: get("state"))
    check("the upgrade keeps the games, the match and the game in play", games() == before)
    check("and the config", "the owner's line" in CONFIG.read_text())
    check(
        "the installer shows the address, with a QR code", "Scoreboard: http://" in printed and "█" in printed
    )
    browser.open(page + re.search(r"/pair\?\S+", printed)[0]).close()
    check("its link pairs a phone", get("pair")["paired"])
    check("HEIC photos can be read", sh(f"{PYTHON} -c 'import pi_heif; print(1)'"))
    check("it will start at boot", sh("systemctl is-enabled rummyref") == "enabled")
    sh(f"{PYTHON} -c 'import device.web.server'")  # pip compiled nothing, which makes each start slow


def check_hardening():
    pid = unit("MainPID")
    status = dict(line.split(":\t", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    check(
        "it runs as its own user, with no capability or new privilege, under a filter of system calls",
        status["Uid"].split()[0] == sh("id -u rummyref")
        and (int(status["CapBnd"], 16), status["NoNewPrivs"], status["Seccomp"]) == (0, "1", "2"),
    )
    writable = sh(f"nsenter -t {pid} -m find /etc /opt /usr /home /var/lib/rummyref -maxdepth 0 -writable")
    check("of the system's folders it can write only to its data", writable == "/var/lib/rummyref")


def check_watchdog():
    frozen = unit("MainPID")
    os.kill(int(frozen), signal.SIGSTOP)
    until(lambda: unit("MainPID") not in ("0", frozen) and unit("ActiveState") == "active" and get("state"))
    check("frozen, it is restarted by the watchdog", "Watchdog timeout" in sh("journalctl -b -u rummyref"))


def check_network_camera():
    until(lambda: "no Pi camera" in notice("camera"))
    with subprocess.Popen([PYTHON, "-c", PHONE], cwd="/srv/new", stdout=subprocess.PIPE, text=True) as phone:
        try:
            CONFIG.write_text(f'[camera]\nsource = "{phone.stdout.readline().strip()}"\n')
            restart()
            children = Path(f"/proc/{unit('MainPID')}/task")

            def cameras():
                return {pid for path in children.glob("*/children") for pid in path.read_text().split()}

            (first,) = until(cameras)
            time.sleep(15)
            check(
                "a phone's stream is read from inside the hardening",
                cameras() == {first} and not notice("camera"),
            )
            os.kill(int(first), signal.SIGSTOP)
            until(lambda: get("state") and cameras() - {first})
            check("a frozen camera is replaced, while the page answers", unit("NRestarts") == "0")
            log = sh("journalctl -u rummyref")
            check("its password is not in the log", "Started" in log and "s3cret" not in log)
        finally:
            phone.kill()


def check_broken_config():
    CONFIG.write_text("[panel]\nseats = four\n")
    restart()
    pid = unit("MainPID")
    time.sleep(10)
    check("a broken config is explained on the page", "seats = four" in notice("config"))
    check("and the service stays up", unit("MainPID") == pid)
    CONFIG.write_text("")


def try_the_service():
    check_upgrade()
    with browser.open(page) as answer:
        check("it serves the page", b"<html" in answer.read().lower())
    check_hardening()
    check_watchdog()
    check_network_camera()
    check_broken_config()
    for user, command in (("owner", "poweroff"), ("owner", "reboot")):
        refusal = sh(f"! runuser -u {user} -- systemctl --no-ask-password --check-inhibitors=no {command}")
        check(f"polkit refuses {command} to {user}", re.search("authentication|denied", refusal))
    sh("systemctl stop rummyref; rm /var/lib/rummyref/*.sqlite3*")  # it shuts down only from the lobby
    keys = lend_keys()
    print("Holding the referee button")
    keys.write(b"hr")
    time.sleep(PATIENCE)
    raise TimeoutError(notice("power"))


if __name__ == "__main__" and sys.argv[1:] == ["play"]:
    play_two_games()
elif __name__ == "__main__":
    try:
        try_the_service()
    except Exception as error:
        traceback.print_exc()
        print(sh("journalctl -b -u rummyref -n 60 --no-pager"))
        sys.exit(f"FAILED {error!r:.200}")
