"""Draws docs/wiring.svg from the default pins. Run `python -m scripts.draw_wiring` after changing them."""

from html import escape
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from device.settings.hardware import PanelConfig

DOCS = Path(__file__).resolve().parents[1] / "docs"
INK, FAINT = "#1c2430", "#8a93a0"
PAINT = {"green": "#1b8a3c", "red": "#d22f27", "amber": "#e09a00", "blue": "#1f62d0", "white": "#ffffff"}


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


if __name__ == "__main__":
    (DOCS / "wiring.svg").write_text(wiring(), encoding="utf-8")
