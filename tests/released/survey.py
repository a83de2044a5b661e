"""Uses the product as a script would, and lists what such a script may rely on, a line for each thing.

`0.1.0.json` is the survey of that release. It was written from a checkout of 3ca205c, and never changes:

    PYTHONPATH=. python PATH/TO/survey.py device.storage.config tests.web.served > PATH/TO/0.1.0.json
"""

import contextlib
import enum
import importlib
import inspect
import io
import json
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

import scoring
from device.cli.main import main

HERE = Path(__file__).parent
COMMANDS = "demo run read judge score rules replay history calibrate learn evaluate doctor"
OWN = "--config {empty} --data-dir {data}"
CALLS = (
    f"judge --before 'K8 K9 K10' --after 'K8 K9 K10 K12' --rules xp {OWN}",
    f"judge --before '' --after 'R10 R12 R11' --opening {OWN}",
    f"judge --before '' --after {{photos}}/01.jpg {OWN}",
    f"judge --before '' --after Z9 {OWN}",
    f"score Ann= Bob='K9 J' --rules rummy-o --laid Ann=60 --laid Bob=70 {OWN}",
    f"score Ann= Bob=K9 --unopened Bob {OWN}",
    "rules --config {every_key} --data-dir {data}",
    "read {photos}/01.jpg --tile-width 42 --annotate {data}/seen --data-dir {data}",
    "evaluate {photos} --only '01*' --data-dir {data}",
    f"replay {{photos}} --players Ann,Bob --rules sabra {OWN}",
    f"calibrate --camera {{photos}}/01.jpg --play-area 0,0,1,1 --picture {{data}}/view.jpg {OWN}",
    f"learn {{lesson}} --name ours {OWN}",
    f"learn --list {OWN}",
    f"learn --use ours {OWN}",
    f"learn --plain {OWN}",
    f"doctor --camera {{photos}}/01.jpg {OWN}",
    "history --config {empty} --data-dir {games}",
    "history 1 --data-dir {games}",
    "history last --export {data}/game.zip --data-dir {games}",
    "history 9 --data-dir {games}",
    "demo --fast --port 0 --seed 2 --rules sabra --config {short} --data-dir {data}/demo",
)
SHORT_GAME = "[rules]\ncopies = 1\ntiles_dealt = 26\nmax_players = 2\n"


def keys(value, path=""):
    """Each path into a JSON value, and the type at its end."""
    if isinstance(value, dict):
        # The log of facts in an export is documented as internal.
        inner = (keys(None if key == "facts" else part, f"{path}.{key}") for key, part in value.items())
        return {path}.union(*inner) - {""}
    if isinstance(value, list):
        return {f"{path}[]"}.union(*(keys(item, f"{path}[]") for item in value))
    kind = {bool: "boolean", int: "number", float: "number", str: "text"}.get(type(value))
    return {path, f"{path}: {kind}"} if kind else {path}


def run(words):
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(io.StringIO()):
        return main(words), out.buffer.getvalue().decode()


def flags():
    helps = {name: run([name, "--help"])[1] for name in COMMANDS.split()}
    return {name: set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.M)) for name, text in helps.items()}


def commands(folder):
    paths = {name: folder / name for name in ("empty", "short", "data", "games")}
    paths |= {"photos": HERE / "photos", "lesson": HERE / "lesson.jpg", "every_key": HERE / "config.toml"}
    paths["empty"].touch()
    paths["short"].write_text(SHORT_GAME)
    shutil.copytree(HERE.parent / "device" / "storage" / "version-1", paths["games"])
    found = {}
    for call in CALLS:
        status, out = run([*(word.format(**paths) for word in shlex.split(call)), "--json"])
        found[call] = keys(json.loads(out)) if out else set()
        if not call.startswith("doctor"):  # whose verdict is on the machine
            found[call].add(f"exit {status}")
    return found


def config(module):
    loaded = module.load_config(HERE / "config.toml")
    sections = loaded.model_dump(mode="json", include={"camera", "panel", "web", "storage"})
    sections["rules"] = {
        key: value for key, value in module.resolve_rules(loaded).to_json().items() if key != "version"
    }
    return {name: {f"{key} = {value}" for key, value in values.items()} for name, values in sections.items()}


def parameters(function, name):
    """A parameter may be added at the end or by keyword, as long as it has a default."""
    every = inspect.signature(function).parameters.values()
    lines = {f"{name} needs {[each.name for each in every if each.default is each.empty]}"}
    for place, each in enumerate(every):
        if each.kind is not each.POSITIONAL_ONLY:
            lines.add(
                f"{name} takes {each.name}" + ("" if each.default is each.empty else f"={each.default!r}")
            )
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            lines.add(f"{name} takes {each.name} in place {place}")
    return lines


def library():
    found = {}
    for name in scoring.__all__:
        thing, lines = getattr(scoring, name), {name}
        if isinstance(thing, enum.EnumType):
            lines |= {f"{member.name} = {member.value}" for member in thing}
        elif isinstance(thing, type) and issubclass(thing, Exception):
            lines |= {f"is a {base.__name__}" for base in thing.__mro__}
        elif callable(thing):
            lines |= parameters(thing, name)
        if isinstance(thing, type):
            for member in (member for member in vars(thing) if not member.startswith("_")):
                lines.add(member)
                if inspect.isroutine(method := getattr(thing, member)) and callable(method):
                    lines |= parameters(method, member)
        found[name] = lines
    return found


def routes(served):
    """Plays two games through every route."""
    found, phone, evening = {}, served.paired(), served.evening

    def ask(request, body=None, **values):
        method, path = request.split()
        answer = phone.request(method, path.format(**values), json=body)
        kind = answer.headers["content-type"].partition(";")[0] if answer.content else "nothing"
        lines = found.setdefault(request, set())
        lines.add(f"{json.dumps(sorted(body or ()))} gives {answer.status_code} {kind}")
        if kind == "application/json" and path != "/openapi.json":
            lines |= keys(answer.json())
            return answer.json()
        return None

    def state():
        return ask("GET /api/state")

    for path in ("/", "/openapi.json", "/pair?key=no", "/api/pair", "/api/qr.svg", "/api/camera"):
        ask(f"GET {path}")
    ask("POST /api/pair")
    ask("PUT /api/rules", {"edition": "sabra", "house_rules": {"opening_points": 25}})
    ask("PUT /api/play-area", {"area": [0, 0, 1, 1]})
    ask("POST /api/tile-sets", {"name": ""})
    ask("PUT /api/tile-sets/in-use", {"name": None})
    for path in ("rules", "play-area", "tile-sets"):
        ask(f"GET /api/{path}")
    ask("PUT /api/seats/0/name", {"name": "Zoë"})
    ask("PUT /api/seats", {"seats": [0, 1]})
    ask("POST /api/start", {"seat": 0})
    evening.wait(3)
    for command in ("pause", "resume"):
        ask(f"POST /api/commands/{command}")
    evening.table.doubtful = True
    evening.play("R10 R11 R12 R13")
    ask("POST /api/commands/look-again")
    place = state()["doubts"][0]["place"]
    ask("POST /api/settle", {"x": place["x"], "y": place["y"], "tile": "R10"})
    evening.table.doubtful = False
    evening.play("R10 R12 K5 / R13")
    ask("GET /api/pictures/{name}", name=state()["picture"]["name"])
    evening.play("R10 R11 R12 R13 / K1 K2 K3")
    ask("POST /api/commands/overrule")
    ask("POST /api/undo", {"entries": state()["game"]["entries"]})
    evening.play("R10 R11 R12 R13 / K1 K2")
    evening.play("R10 R11 R12 R13 / K10 K11 K12")
    row = [tile["id"] for tile in state()["table"][1]]
    ask("PUT /api/tiles/{id}", {"tile": "J"}, id=row[0])
    ask("POST /api/seats/0/played", {"ids": row[:1]})
    ask("PUT /api/seats/0/count", {"count": 0})
    ask("PUT /api/seats/1/rack", {"tiles": "K5 J"})
    state()
    for path in (
        "?limit=5&offset=0",
        "/1",
        "/9",
        *(f"/1/export?format={form}" for form in ("json", "csv", "zip")),
    ):
        ask(f"GET /api/games{path}")
    found["GET /api/games/1/export?format=csv"].add(
        phone.get("/api/games/1/export?format=csv").text.split()[0]
    )
    with phone.stream("GET", "/api/events") as events:
        found["GET /api/events"] = {next(line for line in events.iter_lines() if line.startswith("event:"))}
    for command in ("lobby", "new-match"):
        ask(f"POST /api/commands/{command}")
    ask("PUT /api/seats", {"seats": [0, 1]})
    ask("POST /api/start", {"seat": 1})
    for command in ("end-blocked", "give-up"):
        ask(f"POST /api/commands/{command}")
    ask("DELETE /api/phones")
    ask("POST /api/commands/pause")
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        survey = {"flags": flags(), "commands": commands(Path(scratch)), "library": library()}
        survey["config"] = config(importlib.import_module(sys.argv[1]))
        with contextlib.closing(importlib.import_module(sys.argv[2]).Served(Path(scratch, "page"))) as page:
            survey["routes"] = routes(page)
    print(json.dumps(survey, indent=1, default=sorted))
