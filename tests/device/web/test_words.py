"""The page's catalog, and answers in each phone's language."""

import re

from device.web.app import STATIC
from device.web.language import page_catalog
from scoring.rules.editions import EDITIONS
from scoring.rules.settings import SETTINGS, Choice
from tests.device.web.served import Served, states

LATIN_WORD = re.compile("[a-z]{3}")


def test_every_code_in_a_script_and_every_setting_has_words():
    scripts = "\n".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js"))
    choices = [word for kind in SETTINGS.values() if isinstance(kind, Choice) for word in kind.words]
    wanted = {
        *re.findall(r'"((?:page|phrase)\w*\.[\w.]+)"', scripts),
        *(f"page.edition.{name}" for name in EDITIONS),
        *(f"page_setup.setting.{key}" for key in SETTINGS),
        *(f"page_setup.choice.{word}" for word in choices),
    }
    assert wanted - page_catalog("en")["words"].keys() == set()


def test_the_pages_language_is_the_one_chosen_or_the_browsers_or_the_referees(served, pseudo_language):
    phone = served.linked()

    def language(browser, query=""):
        return phone.get(f"/api/words{query}", headers={"Accept-Language": browser}).json()["language"]

    assert language("tlh, QPS-ploc;q=0.9, en;q=0.8") == "qps"
    assert (language("qps", "?language=en"), language("tlh", "?language=tlh")) == ("en", "en")
    phone.put("/api/language", json={"language": "qps"})
    assert (language("tlh"), served.appliance.set_up.choices.language) == ("qps", "qps")


def test_two_phones_get_one_state_in_two_languages_with_the_same_codes(served, pseudo_language):
    served.evening.start().play("R1 R2")
    english = served.stranger().get("/api/state", headers={"Accept-Language": "qps"}).json()
    with served.stranger().stream("GET", "/api/events?language=qps") as answer:
        other = next(states(answer))
    assert (other["phase"], other["fouls"][0]["kind"]) == (english["phase"], english["fouls"][0]["kind"])
    assert LATIN_WORD.search(english["fouls"][0]["message"])
    assert not LATIN_WORD.search(other["fouls"][0]["message"])
    assert not LATIN_WORD.search(served.stranger().post("/api/undo?language=qps").json()["detail"])


def test_a_language_flag_wins_over_the_page(tmp_path):
    with Served(tmp_path, language_fixed=True) as served:
        assert served.linked().put("/api/language", json={"language": "en"}).status_code == 409
