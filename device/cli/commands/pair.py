"""`rummyref pair`: prints a link that pairs one phone, for a referee with no button to press."""

import json

import typer

from device.cli.options import ConfigOption, DataDirOption, JsonOption, LanguageOption, data_folder, spoken
from device.files import why
from scoring.errors import RummyrefError
from scoring.words.message import Message


def pair(
    language: LanguageOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a link and a QR code that pair one phone.

    A paired phone can be a seat's button, and can correct the game. The referee need not be stopped.
    """
    from device.settings.config import load_config
    from device.web.links import new_pairing_link, page_url, qr

    folder, web, say = data_folder(data_dir), load_config(config).web, spoken(language, config, data_dir)
    try:
        link = new_pairing_link(folder, web)
    except OSError as error:
        remedy = "; run `sudo rummyref pair`" if isinstance(error, PermissionError) else ""
        raise RummyrefError(f"cannot write to {folder}: {why(error)}{remedy}") from None
    if as_json:
        typer.echo(json.dumps({"link": link, "scoreboard": page_url(web)}))
        return
    typer.echo(qr(link))
    typer.echo(say(Message("service.pairing_link", link=link)))
    typer.echo(say(Message("service.scoreboard", address=page_url(web))))
