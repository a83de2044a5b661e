"""What a check found."""

from dataclasses import dataclass
from enum import StrEnum

REPORT_NAME = "rummyref-report.txt"


class Result(StrEnum):
    OK = "ok"
    WARNING = "warning"  # the referee works, but could work better
    FAILED = "failed"


@dataclass(frozen=True)
class Finding:
    check: str
    result: Result
    detail: str
    remedy: str = ""


def passed(check: str, detail: str) -> Finding:
    return Finding(check, Result.OK, detail)


def warned(check: str, detail: str, remedy: str) -> Finding:
    return Finding(check, Result.WARNING, detail, remedy)


def failed(check: str, detail: str, remedy: str) -> Finding:
    return Finding(check, Result.FAILED, detail, remedy)
