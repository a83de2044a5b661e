"""A laptop may run Windows, where these are missing."""

import re
from pathlib import Path

import device

UNIX_ONLY = re.compile(
    r"^\s*(?:import|from) (?:fcntl|termios|tty|pty|pwd|grp|resource|select)\b"
    r"|signal\.SIG(?:HUP|KILL|USR|ALRM)|os\.(?:fork|pread|pwrite|killpg|getuid|geteuid)|pass_fds|/dev/fd",
    re.MULTILINE,
)


def test_the_product_makes_no_call_that_only_unix_has():
    root = Path(device.__file__).parent.parent
    sources = [path for package in ("device", "vision", "scoring") for path in (root / package).rglob("*.py")]
    found = [(path.name, call) for path in sources for call in UNIX_ONLY.findall(path.read_text("utf-8"))]
    assert sources and found == []
