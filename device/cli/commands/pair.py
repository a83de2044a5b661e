"""`rummyref pair`: prints a link that pairs one phone, for a referee with no button to press."""

import json
from contextlib import suppress

import typer

from device.cli.options import ConfigOption, DataDirOption, JsonOption, LanguageOption, data_folder, spoken
from device.files import why
from device.hardware.system.wifi_profiles import HOTSPOT_ADDRESS
from scoring.errors import InputError, RummyrefError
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
    from device.settings.box import stored_hotspot
    from device.settings.config import load_config
    from device.web.links import new_pairing_link, page_url, qr, where_served

    folder, say = data_folder(data_dir), spoken(language, config, data_dir)
    web = where_served(folder, load_config(config).web)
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
    with suppress(InputError, OSError):  # it is not for every user of the Pi
        if hotspot := stored_hotspot(folder):
            address = f"http://{HOTSPOT_ADDRESS}:{web.port}/"
            typer.echo(say(Message("box.hotspot_is", name=hotspot.name, key=hotspot.key, address=address)))
