"""A benchmark fails when a figure is worse than the manual's, and only shows a target that it misses."""

from collections import Counter

import pytest

from benchmarks import figures
from benchmarks.accuracy import soak_figures
from benchmarks.figures import Figure, check

PAGE = """
| | Other | Run |
|---|---|---|
| Right | 1 of 2 | 1,980 of 2,000 (99.0%) |
| Time | 1 ms | 10 ms |
"""


@pytest.mark.parametrize(
    ("figure", "status", "note"),
    [
        (Figure("Right", 99, 100, 0.995, more_is_better=True), 0, "at least 99.5%  missed"),
        (Figure("Right", 98, 100, 0.9, more_is_better=True), 1, "at least 90%  WORSE THAN THE MANUAL"),
        (Figure("Time", 14, target=20, unit=" ms", noise=1.5), 0, "at most 20 ms"),
        (Figure("Time", 16, unit=" ms", noise=1.5), 1, "none  WORSE THAN THE MANUAL"),
    ],
)
def test_the_manual_decides_and_the_target_is_shown(figure, status, note, tmp_path, monkeypatch, capsys):
    (tmp_path / "page.md").write_text(PAGE)
    monkeypatch.setattr(figures, "DOCS", tmp_path)
    assert check([figure], "page.md", "Run") == status
    assert capsys.readouterr().out.rstrip().endswith(note)


def test_a_figure_that_the_manual_lacks_is_an_error():
    with pytest.raises(LookupError, match="Colour"):
        check([Figure("Colour", 1)], "performance.md", "Measured")


@pytest.mark.parametrize("column", ["Every press, cluttered", "Presses forgotten", "Okey 101"])
def test_the_manual_has_each_figure_of_the_soak(column):
    assert check(soak_figures.figures(Counter(), discards=False), "reading.md", column) == 0
