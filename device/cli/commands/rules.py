"""`rummyref rules`: the rules in force, in words."""

import json
import shutil
import textwrap

from device.cli.options import (
    ConfigOption,
    DataDirOption,
    JsonOption,
    LanguageOption,
    RulesOption,
    rules_in_force,
    spoken,
)
from scoring.rules.editions import house_rules, unconfirmed
from scoring.rules.recital import recite, title
from scoring.rules.settings import SETTINGS, write_setting

WIDEST = 100  # columns; longer lines are hard to read out


def rules(
    edition: RulesOption = None,
    config: ConfigOption = None,
    data_dir: DataDirOption = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print the rules in force, to read out before a game."""
    say = spoken(language, config, data_dir)
    in_force = rules_in_force(edition, config, data_dir)
    if as_json:
        settings = {key: write_setting(key, getattr(in_force, key)) for key in SETTINGS}
        print(
            json.dumps(
                {
                    "edition": in_force.name,
                    "settings": settings,
                    "house_rules": [*house_rules(in_force)],
                    "unconfirmed": unconfirmed(in_force),
                }
            )
        )
        return
    width = max(20, min(WIDEST, shutil.get_terminal_size().columns))
    print(textwrap.fill(say(title(in_force)), width))
    for heading, sentences in recite(in_force).items():
        print(f"\n{say(heading)}")
        for sentence in sentences:
            print(textwrap.fill(say(sentence), width, initial_indent="- ", subsequent_indent="  "))
