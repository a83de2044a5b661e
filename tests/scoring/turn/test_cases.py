"""Turns and scores with known answers."""

import json
from pathlib import Path

import pytest

from scoring import edition, judge_turn, parse_table, parse_tiles, score_game


def cases(name):
    found = json.loads((Path(__file__).parent / "cases" / name).read_text(encoding="utf-8"))
    return pytest.mark.parametrize("case", found, ids=[f"{case['rules']}: {case['name']}" for case in found])


@cases("turns.json")
def test_turn(case):
    before, after = parse_table(case["before"]), parse_table(case["after"])
    verdict = judge_turn(before, after, edition(case["rules"]), opened=not case["opening"])
    assert verdict.outcome == case["outcome"]
    assert {foul.kind for foul in verdict.fouls} == ({case["foul"]} if "foul" in case else set())
    assert all(foul.tiles and foul.message for foul in verdict.fouls)


@cases("scores.json")
def test_score(case):
    racks = {player: parse_tiles(rack) for player, rack in case["racks"].items()}
    assert score_game(racks, edition(case["rules"]), laid=case.get("laid")).scores == case["scores"]
