"""What the soak counts in each game, and how it reports the sums."""

from collections import Counter
from collections.abc import Iterable

from benchmarks.figures import Figure
from device.simulator.marking.scorecard import Answer, Cause, Fault, Scorecard
from device.simulator.players.habits import Trouble
from device.simulator.scene.seating import Pool, Seating
from scoring import FoulKind, Rules

Counts = Counter[str]

_SURE_AND_WRONG = (Fault.FALSE_FOUL, Fault.FOUL_ACCEPTED, Fault.WRONG_TABLE, Fault.WRONG_RACK)
_OWN_EDGES, _ONE_EDGE = "an edge each", "two on one edge"
_GROUPS = ("all", _OWN_EDGES, _ONE_EDGE, *(f"pool {pool}" for pool in Pool))


def counted(card: Scorecard, rules: Rules, seating: Seating) -> Counts:
    counts = Counts({f"fault: {fault}": times for fault, times in card.faults.items()})
    counts.update({f"trouble: {trouble}": times for trouble, times in card.troubles.items()})
    counts.update(f"planted: {kind}" for case in card.planted for kind in case.fouls)
    counts.update(f"slip: {case.slip}" for case in card.planted)
    counts.update(f"then: {call.cause}" for call in card.calls if not call.pressed and not call.fault)
    counts.update(
        games=1, exact=card.exact, blocked=card.blocked, presses=card.presses, planted=len(card.planted)
    )
    called = {id(call.case) for call in card.calls if call.answer is Answer.FOUL}
    counts["called"] = sum(id(case) in called for case in card.planted)
    for call in card.calls:
        if call.pressed and call.answer is not Answer.UNSEEN:
            view = "hidden" if call.hidden else "clear"
            counts.update({view: 1, f"unsure {view}": call.answer is Answer.UNSURE})
    following = _following(card, rules)
    for group in ("all", _ONE_EDGE if seating.one_edge else _OWN_EDGES, f"pool {seating.pool}"):
        counts.update({f"{group}: {name}": int(number) for name, number in following.items()})
    return counts


def _following(card: Scorecard, rules: Rules) -> dict[str, int]:
    doubted = {id(call.case) for call in card.calls if call.needlessly_unsure and not call.case.rack}
    return {
        "games": 1,
        "exact": card.exact and not card.corrected,
        "turns": sum(mark.true is not None for mark in card.marks),
        "unpressed": sum(not mark.true.pressed for mark in card.marks if mark.true),
        "right": sum(mark.right for mark in card.marks),
        "invented": sum(mark.true is None for mark in card.marks),
        "penalised": sum(mark.penalised_wrongly(rules) for mark in card.marks),
        "timed out": sum(mark.timed_out_wrongly for mark in card.marks),
        "accused": card.faults[Fault.FALSE_FOUL],
        "doubts": len(doubted),
        "again": card.pressed_again,
    }


def figures(total: Counts, *, discards: bool) -> list[Figure]:
    """By the titles of their rows in the manual."""

    def faults(title: str, fault: Fault, target: int | None = None) -> Figure:
        return Figure(title, total[f"fault: {fault}"], target=target)

    right, exact = 0.995 if discards else 0.99, 0.95 if total["all: unpressed"] else 1
    unsure = "Unsure, of the presses at which nothing hid a tile"
    return [
        Figure(
            "Turns with the right player and tiles", total["all: right"], total["all: turns"], right, True
        ),
        faults("Fouls accepted", Fault.FOUL_ACCEPTED, 1 * discards),
        faults("False fouls", Fault.FALSE_FOUL, 2 * discards),
        Figure("Wrong penalties", total["all: penalised"], target=0),
        faults("Legal turns accepted with a wrong table", Fault.WRONG_TABLE),
        faults("Racks accepted wrongly", Fault.WRONG_RACK),
        faults("Games ended too early", Fault.ENDED_EARLY),
        Figure(unsure, total["unsure clear"], total["clear"], 0.02),
        Figure("Exact final scores", total["exact"], total["games"], exact, more_is_better=True),
        Figure("The same, with no correction", total["all: exact"], total["games"], more_is_better=True),
    ]


def _share(part: int, whole: int) -> str:
    return f"{part} ({part / max(whole, 1):.1%})"


def report(total: Counts) -> str:
    def group(prefix: str, names: Iterable[str]) -> str:
        return ", ".join(f"{name} {total[f'{prefix}: {name}']}" for name in names)

    def unsure(view: str) -> str:
        times = total[f"unsure {view}"]
        return f"{times} of {total[view]} ({times / max(total[view], 1):.2%})"

    slips = sorted(key.removeprefix("slip: ") for key in total if key.startswith("slip: "))
    rows = {
        "games": f"{total['games']} ({total['blocked']} blocked, {total['crashed']} crashed)",
        "presses": total["presses"],
        "planted fouls": f"{total['planted']} ({total['called']} called)",
        "  by kind": group("planted", FoulKind),
        "  by slip": group("slip", slips),
        "sure and wrong": sum(total[f"fault: {fault}"] for fault in _SURE_AND_WRONG),
        **{str(fault): total[f"fault: {fault}"] for fault in Fault},
        "penalised wrongly": total["all: penalised"],
        "exact final scores": f"{total['exact']} of {total['games']}",
        "unsure, nothing hidden": unsure("clear"),
        "unsure, tiles hidden": unsure("hidden"),
        "answers with no press": group("then", [Cause.RECHECK, Cause.SETTLED, Cause.OVERRULED, Cause.TYPED]),
        "troubles": group("trouble", Trouble),
        "CPU a press": f"{total['cpu_ms'] / max(total['presses'], 1):.0f} ms",
    }
    lines = [f"{name:24}{value}" for name, value in rows.items()]
    return "\n".join([*lines, "", *_following_table(total)] if total["all: unpressed"] else lines)


def _following_table(total: Counts) -> list[str]:
    rows = {
        "turns": ("turns", None),
        "  with no press": ("unpressed", "turns"),
        "right player and tiles": ("right", "turns"),
        "turns never taken": ("invented", None),
        "games": ("games", None),
        "  exact, uncorrected": ("exact", "games"),
        "penalised wrongly": ("penalised", None),
        "timed out wrongly": ("timed out", None),
        "false fouls": ("accused", None),
        "needless doubts": ("doubts", "turns"),
        "had to press again": ("again", "turns"),
    }
    lines = [" " * 24 + "".join(f"{group:>22}" for group in _GROUPS)]
    for title, (name, whole) in rows.items():
        numbers = [(total[f"{group}: {name}"], total[f"{group}: {whole}"]) for group in _GROUPS]
        lines.append(
            f"{title:24}" + "".join(f"{_share(*pair) if whole else pair[0]:>22}" for pair in numbers)
        )
    return lines
