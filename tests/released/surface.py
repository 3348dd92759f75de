"""The public surface, one promise a line. `python -m tests.released.surface` pins what is new."""

import inspect
import io
import shutil
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson
import typer

import empire
from empire.ruleset import REGISTRY, find_ruleset
from empire_cli import app

FOLDER = Path(__file__).parent
PINNED = FOLDER / "surface.txt"

# Each is run on each stored game, in this order.
RUNS = [
    *("status --as SEAT", "status --all", "view --as SEAT", "view --all", "map --as SEAT"),
    *("units --as SEAT", "cities --as SEAT", "log --as SEAT", "log --all", "replay --as SEAT"),
    *(
        "audit",
        "audit --head " + "0" * 64,
        "rules",
        "rules RULES",
        "fork copy.db",
        "export x.jsonl",
    ),
    *("import x.jsonl -g back.db", "new -g new.db --rules RULES", "say --as SEAT --to all Hello"),
    *("order --as SEAT ORDER", "undo --as SEAT", "redo --as SEAT", "order --as SEAT ???"),
    *(
        "ai --as SEAT --level easy",
        "advance",
        "map --all --svg x.svg",
        "replay --all --html x.html",
    ),
]
CASE = {
    "phase": "S1901M",
    "units": {"FRANCE": ["A PAR"]},
    "steps": [{"phase": "S1901M", "orders": {"FRANCE": ["A PAR - BUR"]}}],
}
OTHER_RUNS = [
    "adjudicate case.json",
    "tournament easy standard --games 2 --size 20x20 --max-turns 2 --jobs 1",
    "new -g ann.db -p ann -p bob --size 20x20",
    "mail send -g ann.db --as ann turn.txt",
    "mail receive -g bob.db turn.txt",
]


def library():
    for name in empire.__all__:
        thing = getattr(empire, name)
        yield f"library {name}"
        if inspect.isfunction(thing):
            yield from arguments(name, thing)
        elif issubclass(thing, Exception):
            yield from (f"library {name} is {base.__name__}" for base in thing.__mro__[1:-2])
    for name in vars(empire.Game):
        if not name.startswith("_"):
            yield f"library Game.{name}"
            if callable(method := getattr(empire.Game, name)):
                yield from arguments(f"Game.{name}", method)


def arguments(name, function):
    parameters = inspect.signature(function).parameters.values()
    for place, each in enumerate(p for p in parameters if p.name != "self"):
        how = "keyword" if each.kind is each.KEYWORD_ONLY else place
        default = "" if each.default is each.empty else f" = {each.default!r}"
        yield f"library {name} {how} {each.name}{default}"


def commands(group, path="empire"):
    for name, command in getattr(group, "commands", {}).items():
        yield f"command {path} {name}"
        flags = (flag for option in command.params for flag in option.opts if flag[0] == "-")
        yield from (f"command {path} {name} {flag}" for flag in flags)
        yield from commands(command, f"{path} {name}")


def fields(value, path):
    """Keys that are data, such as the names of seats and provinces, all count as *."""
    if isinstance(value, list):
        for item in value:
            kind = item.get("kind", "") if isinstance(item, dict) and "turn" in item else ""
            yield from fields(item, f"{path}[{kind}]")
    elif isinstance(value, dict) and not path.endswith(".position"):
        for key, item in value.items():
            is_data = key != key.lower() or path.endswith(".reports") or "." in key
            yield (inner := f"{path}.{'*' if is_data else key}")
            yield from fields(item, inner)


def reply(words):
    out = io.TextIOWrapper(io.BytesIO())
    with redirect_stdout(out), redirect_stderr(io.TextIOWrapper(io.BytesIO())):
        app.run([*words, "--json"])
    return orjson.loads(out.buffer.getvalue())


def json_of(rules):
    ruleset = find_ruleset(rules)
    yield from (f"order {rules} {form.verb}" for form in ruleset.orders)
    yield from (f"option {rules} {option.name}" for option in ruleset.options)
    shutil.copy(FOLDER / f"{rules}-1.db", "empire.db")
    with empire.Game.open("empire.db") as game:
        seat = game.status(None)["awaiting"][0]
        names = {"SEAT": seat, "RULES": rules, "ORDER": game.legal(seat)[0]}
    for line in RUNS:
        value = reply([names.get(word, word) for word in line.split()])
        if isinstance(value, dict) and "news" in value:
            value["news"] = []  # what happens next is up to the computer; the log pins its fields
        yield from fields(value, f"json {rules} `{line[:40]}` ")


def surface():
    lines = {*library(), *commands(typer.main.get_command(app.build()))}
    for rules in REGISTRY:
        with TemporaryDirectory() as folder, chdir(folder):
            lines |= set(json_of(rules))
    with TemporaryDirectory() as folder, chdir(folder):
        Path("case.json").write_bytes(orjson.dumps(CASE))
        for line in OTHER_RUNS:
            lines |= set(fields(reply(line.split()), f"json `{line[:40]}` "))
    return lines


def pinned():
    """The file has a line for each subject, with its names after a tab."""
    rows = (line.split("\t") for line in PINNED.read_text().splitlines())
    return {f"{subject} {name}" for subject, names in rows for name in names.split(" ")}


if __name__ == "__main__":
    subjects = {}
    for line in sorted(surface() | pinned()):
        subject, _, name = line.rpartition(" ")
        subjects.setdefault(subject, []).append(name)
    PINNED.write_text("".join(f"{key}\t{' '.join(names)}\n" for key, names in subjects.items()))
