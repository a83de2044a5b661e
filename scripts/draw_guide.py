"""Draws docs/wiring.svg and docs/card.svg from the default pins and the signals themselves.

Run `python -m scripts.draw_guide` after changing either.
"""

from html import escape
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from device.hardware.panel.signal import Status
from device.referee import signals
from device.referee.signals import Glow
from device.settings.hardware import PanelConfig

DOCS = Path(__file__).resolve().parents[1] / "docs"
INK, FAINT = "#1c2430", "#8a93a0"
PAINT = {"green": "#1b8a3c", "red": "#d22f27", "amber": "#e09a00", "blue": "#1f62d0", "white": "#ffffff"}

BUTTONS = [
    ("", "A player presses", "A player holds", "Referee button"),
    ("Lobby", "join, or leave", "start, and go first", "press: match totals|hold: shut down"),
    ("A turn", "end the turn", "“I am out”", "press: pause|hold: undo the last turn"),
    ("Foul, unsure", "look again", "", "press: pause|hold: accept the table"),
    ("Paused", "", "two seats together:|the game is blocked", "press: resume|hold: undo the last turn"),
    ("Racks", "“my rack is laid out”", "accept a queried rack", "hold: undo"),
    ("Scores", "back to the lobby", "", "press: announce again|hold: undo"),
]
SOUNDS = [
    (signals.ACCEPTED, "Accepted"),
    (signals.FOUL, "Foul: mend it and press again"),
    (signals.UNSURE, "Unsure, no penalty: tidy, press"),
    (signals.UNSEEN, "Cannot see: hands off, press"),
    (signals.draw(3), "Draw a tile for each beep"),
    (signals.TICK, "The last ten seconds"),
    (signals.TIME_UP, "Time is up"),
    (signals.PUT_BACK, "Put the table back"),
    (signals.PAUSED, "Paused"),
    (signals.RESUMED, "Resumed"),
    (signals.UNDONE, "Undone"),
    (signals.CORRECTED, "Corrected from the page"),
    (signals.HELD, "Held long enough: let go"),
    (signals.JOINED, "Joined"),
    (signals.LEFT, "Left"),
    (signals.REFUSED, "Not possible now"),
    (signals.STARTED, "The game starts"),
    (signals.GAME_OVER, "Game over: show the racks"),
    (signals.FANFARE, "The winner"),
    (signals.PAIRING, "A phone asks to pair"),
    (signals.PAIRED, "The phone is paired"),
    (signals.CAMERA_FAULT, "The camera has failed"),
    (signals.STORAGE_FAULT, "The game cannot be saved"),
    (signals.SHUTTING_DOWN, "Shutting down"),
]
GLOWS = [
    (Glow.LOBBY, "Lobby: lit seats have joined"),
    (Glow.TURN, "The lit seat plays"),
    (Glow.HURRY, "30 seconds or less"),
    (Glow.FOUL, "A foul stands"),
    (Glow.UNSURE, "Still unsure"),
    (Glow.PAUSED, "Paused"),
    (Glow.RACK, "The lit seat shows its rack"),
    (Glow.PAIRING, "To pair, press the referee button"),
    (Glow.CAMERA_FAULT, "No camera"),
    (Glow.LOOKING, "Dark: looking, so hands off"),
]


def text(x, y, words, size=13, more=""):
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}"{more and " " + more}>{escape(words)}</text>'


def path(commands, colour=INK, fill="none"):
    return f'<path d="{commands}" stroke="{colour}" fill="{fill}" stroke-width="1.6"/>'


def sheet(title, width, height, parts, size=""):
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}viewBox="0 0 {width} {height}" fill="{INK}" '
        f'font-family="Helvetica, Arial, sans-serif">\n<title>{title}</title>\n'
        '<style>@page { margin: 0 }</style>\n<rect width="100%" height="100%" fill="#fff"/>'
    )
    return "\n".join([head, *parts, "</svg>\n"])


BOLD, MIDDLE, END = 'font-weight="bold"', 'text-anchor="middle"', 'text-anchor="end"'
GROUND = "v-8v16m4 -13v10m4 -7v4"
RESISTOR = "v-5h30v10h-30v-5m30 0"


def header_pins():
    """Each header pin's number, and its name: GPIO17, GND, 3V3 or 5V."""
    return {number: pin.name for number, pin in MockFactory("c04170").board_info.headers["J8"].pins.items()}


def circuit(part, colour):
    """What hangs on one pin, drawn rightwards from the origin."""
    if part == "buzzer":
        return [path("M0 0h130", colour), text(135, 4, "to the buzzer's circuit, below")]
    if "button" in part:
        return [path("M0 0h130m0 -7h26m-13 0v-6m13 13h34", colour), path(f"M190 0{GROUND}")]
    return [
        path(f"M0 0h80{RESISTOR}h26m14 -7v14m0 -7h40", colour),
        path("M136 -7l14 7l-14 7z", colour, colour),
        path(f"M190 0{GROUND}"),
    ]


def wiring():
    parts_at = {f"GPIO{pin}": part for part, pin in PanelConfig(seats=6).wiring().items()}
    usual = PanelConfig().wiring()
    parts = [
        text(
            450,
            30,
            "From above, with the USB ports at the bottom and the board's edge at the right",
            15,
            MIDDLE,
        ),
        '<rect x="416" y="48" width="68" height="604" rx="8" fill="#e9ecf0"/>',
    ]
    for number, name in header_pins().items():
        side, y = -1 if number % 2 else 1, 65 + 30 * ((number - 1) // 2)
        x, part = 450 + 16 * side, parts_at.get(name, "")
        colour = PAINT.get(part.removeprefix("status "), "#8a4bb8" if "light" in part else INK)
        fill = {"GND": INK, "5V": PAINT["red"], "3V3": "#b86e00"}.get(name, "#fff")
        anchor = END if side < 0 else ""
        parts += [
            f'<circle cx="{x}" cy="{y}" r="12" fill="{fill}" stroke="{colour if part else FAINT}"/>',
            text(x, y + 4, str(number), 12, MIDDLE + ("" if fill == "#fff" else ' fill="#fff"')),
        ]
        if part:
            drawing = circuit(part, colour)
            label = part + ("" if part in usual else " (if wanted)")
            parts += [
                f'<g data-part="{part}" data-pin="{name}" transform="translate({x + 12 * side} {y}) '
                f'scale({side} 1)">{"".join(drawing)}</g>',
                text(x + 24 * side, y - 5, name, 11, anchor),
                text(x + 222 * side, y + 4, "" if part == "buzzer" else label, 13, anchor),
            ]
        elif not name.startswith("GPIO"):
            parts.append(text(x + 24 * side, y + 4, name, 11, anchor))
    parts += [
        text(40, 700, "Key", 15, BOLD),
        path(f"M40 728h10{RESISTOR}h10"),
        text(105, 732, "330 Ω, one for each light and each colour"),
        path("M40 758h50m-18 -7v14M58 751l14 7l-14 7z", INK, INK),
        text(105, 762, "LED, its long leg towards the pin"),
        path("M40 792h12m0 -7h26m-13 0v-6m13 13h12"),
        text(105, 792, "push button, normally open"),
        path(f"M40 818h36{GROUND}"),
        text(105, 822, "any GND pin"),
        text(40, 856, "The status light is one RGB LED, its longest leg to GND."),
        text(480, 700, "The buzzer's circuit", 15, BOLD),
        text(480, 815, f"GPIO{usual['buzzer']}", 11),
        path(f"M480 820h60{RESISTOR}h90m0 -14v28m0 -19l22 -12v-23m-22 45l22 12v25"),
        path("M682 837l-10 -1l4 -7z", INK, INK),
        path("M605 820v10h-5v26h10v-26h-5m0 26v6m-8 0h16m-13 4h10m-7 4h4M674 862h16m-13 4h10m-7 4h4"),
        path("M682 780h60v-18m-7 -14h14m-7 14v-32h-60v-12v24m0 26v12"),
        path("M735 762l7 -14l7 14z", INK, INK),
        f'<circle cx="682" cy="755" r="14" fill="#fff" stroke="{INK}" stroke-width="1.6"/>',
        text(682, 757, "+", 14, MIDDLE),
        text(660, 760, "buzzer", 13, END),
        text(688, 718, "5V (pin 2)", 11),
        text(758, 752, "1N4148, its", 13),
        text(758, 768, "band to 5V", 13),
        text(555, 808, "1 kΩ", 13, MIDDLE),
        text(594, 848, "10 kΩ", 13, END),
        text(695, 824, "NPN, such as a BC337"),
    ]
    return sheet("Wiring rummyref's buttons, lights and buzzer", 900, 890, parts)


def rhythm(steps, x, y, seconds, scale):
    """A bar for each step that sounds or shines, as long as it lasts."""
    bars, at = [path(f"M{x} {y}h{seconds * scale:g}", "#d5d9df")], 0.0
    for step in steps:
        length = min(step.seconds, seconds - at)
        if length > 0 and step.status is not Status.OFF:
            bars.append(
                f'<rect x="{x + at * scale:.1f}" y="{y - 6}" width="{length * scale:.1f}" height="12" '
                f'fill="{PAINT[step.status]}" stroke="{INK}" stroke-width="0.7"/>'
            )
        at += step.seconds
    return bars


def card():
    parts = [
        text(40, 56, "rummyref at the table", 26, BOLD),
        text(754, 56, "A hold is three seconds.", 14, END),
    ]
    for row, cells in enumerate(BUTTONS):
        y = 90 + 40 * row - 12 * bool(row)
        for x, cell in zip((40, 160, 350, 560), cells, strict=True):
            for line, words in enumerate(cell.split("|") if cell else ()):
                parts.append(text(x, y + 16 * line, words, 14, BOLD if not row or x == 40 else ""))
        parts.append(path(f"M40 {y + (23 if row else 10)}H754", "#d5d9df"))
    parts.append(text(40, 376, "Beeps: the status light flashes with them", 17, BOLD))
    for index, (signal, meaning) in enumerate(SOUNDS):
        x, y = 40 + 365 * (index // 12), 400 + 23 * (index % 12)
        parts += [*rhythm(signal.steps, x, y, 2.5, 54), text(x + 143, y + 5, meaning, 14)]
    parts.append(text(40, 694, "The status light between beeps", 17, BOLD))
    for index, (glow, meaning) in enumerate(GLOWS):
        x, y = 40 + 365 * (index // 5), 718 + 25 * (index % 5)
        steps = signals.resting(glow, ())
        steps = steps * 20 if len(steps) > 1 else (signals.Step(4, status=steps[0].status),)
        parts += [*rhythm(steps, x, y, 4, 33.75), text(x + 143, y + 5, meaning, 14)]
    parts.append(text(40, 862, "Scores", 17, BOLD))
    lines = (
        "Each seat lights in turn. The status light is steady for plus, and flickers first for minus.",
        "Then count: a long beep for each hundred, a middling one for each ten, a short one for each unit.",
        "",
        "With one shared button, each presses once to join, the first starts, and one hold counts as two.",
        "A press out of turn flashes the seat whose turn it is. Keep the racks out of the play area.",
        "To switch off, hold the referee button in the lobby, and unplug once the Pi's light stops flashing.",
    )
    parts += [text(40, 886 + 19 * index, line, 14) for index, line in enumerate(lines) if line]
    # Small enough for both A4 and US Letter.
    return sheet("rummyref's buttons and signals", 794, 1020, parts, 'width="210mm" height="270mm" ')


DRAWINGS = {"wiring.svg": wiring, "card.svg": card}

if __name__ == "__main__":
    for name, draw in DRAWINGS.items():
        (DOCS / name).write_text(draw(), encoding="utf-8")
