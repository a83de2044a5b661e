"""People and sheets for the tests of a tournament."""

URL = "/api/tournament"
NAMES = [
    f"{first}{last}"
    for last in ("a", "ine", "old", "us")
    for first in ["Ad", "Ber", "Cor", "Dor", "Ed", "Fil", "Ger", "Hil", "Id", "Jul"]
]


def start(phone, count, **options):
    phone.post(URL, json={"names": NAMES[:count], "rounds": 2, **options}).raise_for_status()


def sheet(names, rack=10):
    """The first goes out, and the others each hold so many points."""
    scores = [rack * (len(names) - 1), *[-rack] * (len(names) - 1)]
    return {"scores": [{"name": name, "score": score} for name, score in zip(names, scores, strict=True)]}
