"""Draws the card of buttons and signals in each language, from the catalogs and the signals themselves.

`make words` runs it. The words are laid out by the browser, so they wrap, and mirror where they should.
"""

from html import escape
from pathlib import Path

from device.hardware.panel.signal import Signal, Status, Step
from device.referee.presenting import signals
from device.referee.presenting.signals import Glow
from device.web.language import RIGHT_TO_LEFT
from scoring.words.catalogs import ENGLISH, languages
from scoring.words.message import Message, word

DOCS = Path(__file__).resolve().parents[1] / "docs"
PAPER = 'width="210mm" height="270mm"'  # small enough for both A4 and US Letter
WIDTH, HEIGHT = 794, 1020
BAR_WIDTH = 120
PAINT = {"green": "#1b8a3c", "red": "#d22f27", "amber": "#e09a00", "blue": "#1f62d0", "white": "#ffffff"}
STYLE = """
@page { margin: 0 }
#card { padding: 26px 36px; font: 12px/1.2 Helvetica, Arial, sans-serif; color: #1c2430 }
h1 { font-size: 22px; margin: 0 0 8px } h2 { font-size: 15px; margin: 14px 0 5px } p { margin: 3px 0 }
table { width: 100%; border-collapse: collapse }
th, td { text-align: start; vertical-align: top; padding: 4px 0; padding-inline-end: 10px }
tr { border-bottom: 1px solid #d5d9df }
ul { columns: 2; margin: 0; padding: 0 }
li { display: flex; align-items: center; gap: 8px; min-height: 19px; break-inside: avoid }
li svg { flex: none }
"""

# For each phase: what a player's press and hold do, and the referee button's press and hold.
BUTTONS = {
    "lobby": ("join", "start", "totals", "shut_down"),
    "turn": ("end_turn", "out", "pause", "undo_turn"),
    "dispute": ("look_again", "", "pause", "accept_table"),
    "paused": ("", "blocked", "resume", "undo_turn"),
    "racks": ("rack_laid", "accept_rack", "", "undo"),
    "scores": ("to_lobby", "", "announce", "undo"),
}
SIGNALS = [value for value in vars(signals).values() if isinstance(value, Signal)]
SOUNDS = [signal for signal in (*SIGNALS, signals.draw(3)) if any(step.tone for step in signal.steps)]
NOTES = ("scores_sign", "scores_count", "forgotten", "shared_button", "racks_out", "switch_off")


def rhythm(steps, seconds):
    """A bar for each step that shines, as long as it lasts. Time runs rightwards in every language."""
    bars, at, scale = [f'<path d="M0 7h{BAR_WIDTH}" stroke="#d5d9df"/>'], 0.0, BAR_WIDTH / seconds
    for step in steps:
        length = min(step.seconds, seconds - at)
        if length > 0 and step.status is not Status.OFF:
            bars.append(
                f'<rect x="{1 + at * scale:.1f}" y="1" width="{length * scale:.1f}" height="12" '
                f'fill="{PAINT[step.status]}"/>'
            )
        at += step.seconds
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{BAR_WIDTH + 2}" height="14" stroke="#1c2430" '
        f'stroke-width="0.7">{"".join(bars)}</svg>'
    )


def glowing(glow):
    steps = signals.resting(glow, ())
    return rhythm(steps * 20 if len(steps) > 1 else [Step(4, status=steps[0].status)], 4)


def card(language):
    def tag(name, message, before=""):
        return f"<{name}>{before}{escape(word(message, language))}</{name}>"

    def row(phase, actions):
        cells = (tag("td", action and Message(f"card.does.{action}")) for action in actions)
        return "".join(["<tr>", tag("th", Message(f"card.phase.{phase}")), *cells, "</tr>"])

    columns = ("player_presses", "player_holds", "referee_pressed", "referee_held")
    parts = [
        tag("h1", Message("card.title")),
        "".join(["<table><tr><th/>", *(tag("th", Message(f"card.column.{c}")) for c in columns), "</tr>"]),
        *(row(phase, actions) for phase, actions in BUTTONS.items()),
        "</table>",
        tag("p", Message("card.hold")),
        tag("h2", Message("card.beeps")),
        "<ul>",
        *(tag("li", Message(f"card.sound.{sound.name}"), rhythm(sound.steps, 2.5)) for sound in SOUNDS),
        "</ul>",
        tag("h2", Message("card.glows")),
        "<ul>",
        *(tag("li", Message(f"card.glow.{glow}"), glowing(glow)) for glow in Glow),
        "</ul>",
        tag("h2", Message("card.notes")),
        *(tag("p", Message(f"card.note.{note}")) for note in NOTES),
    ]
    direction = "rtl" if language in RIGHT_TO_LEFT else "ltr"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {PAPER} viewBox="0 0 {WIDTH} {HEIGHT}">',
        tag("title", Message("card.title")),
        f'<style>{STYLE}</style>\n<rect width="100%" height="100%" fill="#fff"/>',
        f'<foreignObject width="{WIDTH}" height="{HEIGHT}">',
        f'<div xmlns="http://www.w3.org/1999/xhtml" id="card" lang="{language}" dir="{direction}">',
        *parts,
        "</div></foreignObject></svg>\n",
    ]
    return "\n".join(lines)


def card_path(language):
    return DOCS / "card.svg" if language == ENGLISH else DOCS / "cards" / f"{language}.svg"


if __name__ == "__main__":
    for language in languages():
        card_path(language).parent.mkdir(exist_ok=True)
        card_path(language).write_text(card(language), encoding="utf-8")
