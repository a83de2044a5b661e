"""Films the first turns of the demo for the README: `python -m scripts.film_demo`.

Everything in the picture is drawn, and the words beneath it are the referee's own.
"""

import textwrap
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import cv2
from PIL import Image, ImageDraw, ImageFont

from device.runtime.alarm_clock import AlarmClock
from device.simulator.evening import Evening
from device.simulator.marking.scorecard import Call
from device.simulator.players.habits import Habits, Trouble
from device.simulator.scene.painter import Painter
from scoring import edition
from vision.tiles.recogniser import Recogniser

FILM = Path(__file__).parents[1] / "docs" / "demo.gif"
SEED = 0
TURNS = 7
HABITS = Habits({Trouble.FOUL: 0.2, Trouble.DRAW_UNPRESSED: 0.4, Trouble.PLAY_UNPRESSED: 0.4}, 0.3, linger=6)
FRAME_SECONDS = 0.25
SPEED = 1.6  # of the film, against the game's
WIDTH, HEIGHT, CAPTION = 720, 405, 96
COLOURS = 96
INK, LIT, PAPER = "#f4f1e8", "#ffd23f", "#1d2420"


class Filmed(Exception):
    """Enough turns have been."""


def frame(evening: Evening, painter: Painter) -> Image.Image:
    camera, view = evening.camera, evening.appliance.view
    table = cv2.resize(
        painter.full(camera.scene, tuple(camera.arms), camera.now),
        (WIDTH, HEIGHT),
        None,
        0,
        0,
        cv2.INTER_AREA,
    )
    picture = Image.new("RGB", (WIDTH, HEIGHT + CAPTION), PAPER)
    picture.paste(Image.fromarray(table[..., ::-1]))
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(16)
    for column, seat in enumerate(seat for seat in view.seats if seat.joined):
        lit = seat.seat == view.current
        pen.text(
            (12 + 150 * column, HEIGHT + 8), f"{seat.name}: {seat.count} tiles", LIT if lit else INK, font
        )
    pen.text((12, HEIGHT + 32), textwrap.fill(view.headline, 88, max_lines=3), INK, font, spacing=3)
    return picture


def film() -> list[Image.Image]:
    evening = Evening(SEED, edition(), Recogniser(), habits=HABITS, players=3, keeps_pictures=False)
    clock, frames = evening.appliance.clock, []
    painter = Painter(
        replace(evening.room, cloth=cv2.blur(evening.room.cloth, (31, 31)))
    )  # nap makes a GIF large
    assert isinstance(clock, AlarmClock)

    def shoot() -> None:
        if evening.appliance.view.in_game:
            frames.append(frame(evening, painter))
        clock.call_at(clock.now() + FRAME_SECONDS, shoot)

    def hear(call: Call) -> None:
        game = evening.appliance.view.game
        if game and len(game.turns) >= TURNS:
            evening.rest(4.0)
            raise Filmed

    with evening.appliance, suppress(Filmed):
        shoot()
        evening.play(hear)
    return frames


def main() -> None:
    frames = film()
    samples = frames[:: len(frames) // 24]
    sheet = Image.new("RGB", (WIDTH, (HEIGHT + CAPTION) * len(samples)))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, row * (HEIGHT + CAPTION)))
    palette = sheet.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in frames)
    first.save(FILM, save_all=True, append_images=rest, duration=round(1000 * FRAME_SECONDS / SPEED), loop=0)
    print(f"{FILM}: {len(frames) * FRAME_SECONDS / SPEED:.0f} s, {FILM.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
