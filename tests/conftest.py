import os
import re
import shutil
from pathlib import Path

import polib
import pytest
from hypothesis import settings

from device.settings import paths
from scoring.words import catalogs

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def missing():
    """Call with a reason when a test lacks something: it skips, or fails in CI."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def shared(missing):
    """The folder of real photos and games that lies beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "photos").is_dir():
        missing("needs the real photos in ../shared")
    return folder


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """Keeps tests away from the config and games of whoever runs them."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setattr(paths, "SERVICE_CONFIG", home / "no-service.toml")
    monkeypatch.setattr(paths, "SERVICE_DATA", home / "no-service")
    for variable in (paths.CONFIG_VARIABLE, paths.DATA_VARIABLE, "RUMMYREF_SYSTEM_BUS"):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture
def pseudo_language(tmp_path_factory, monkeypatch):
    """The code of a language that is English in full-width letters, so that bare English stands out."""
    folders = [shutil.copytree(one, tmp_path_factory.mktemp("words") / "locale") for one in catalogs.FOLDERS]

    def disguised(text):
        return re.sub(
            r"\{[^}]*\}|[A-Za-z]", lambda part: part[0] if part[0][1:] else chr(ord(part[0]) + 0xFEE0), text
        )

    for folder in folders:
        catalog = polib.POFile()
        for source in (folder / catalogs.ENGLISH).glob("*.po"):
            english = polib.pofile(source)
            catalog.metadata = english.metadata
            catalog += english
        for entry in catalog:
            entry.msgstr = disguised(entry.msgstr)
            entry.msgstr_plural = {form: disguised(text) for form, text in entry.msgstr_plural.items()}
        catalog.save_as_mofile(str(folder / "qps.mo"))
    monkeypatch.setattr(catalogs, "FOLDERS", folders)
    return "qps"
