"""A seeded fuzzer for every parser of ours. Any input may be refused, but only by an EmpireError.

`python -m tests.fuzz FIRST_SEED SEEDS` runs a long one, and `.ci/sanitize` does that under
AddressSanitizer and UndefinedBehaviorSanitizer. Each trial damages a sound input a little, since
random bytes would seldom get past the first check.
"""

import copy
import faulthandler
import random
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from empire import EmpireError, Game, adjudicate
from empire._core import canonical, digest, link
from empire.diplomacy.world.atlas import STANDARD
from empire.ruleset import REGISTRY, find_ruleset
from empire.store.log import Log
from empire.together.turn_file import read_message, write_turn
from empire_cli.drawing import drawing_for

from .games import SMALL, awaited, open_up, small_game

NUMBERS = [-1, 0, 1, 2, 7, 63, 64, 127, 128, 255, 256, 999, 32768, 2**31 - 1, 2**31, -(2**63), 1.5]
TEXTS = ["", " ", "\0", "é" * 40, "A1", "I0", "-1,-1", "9" * 30, "A PAR", "F SPA/NC", "W9999A", "x"]
DEEP = orjson.loads("[" * 100 + "]" * 100)
JUNK = [
    DEEP,
    None,
    True,
    [],
    {},
    [[]],
    [0],
    [0, 0],
    [-1, -1],
    [2**40, 0],
    {"": {}},
    *NUMBERS,
    *TEXTS,
]
TRIAL_SECONDS = 60


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def at(document, path):
    for key in path:
        document = document[key]
    return document


def mangled(document, dice):
    """A copy of some JSON, with a part or two replaced, removed, repeated or misspelled."""
    document = {"root": copy.deepcopy(document)}
    for _ in range(dice.choice([1, 1, 2, 4])):
        paths = list(places(document["root"], ("root",)))
        *path, key = dice.choice(paths)
        parent, old = at(document, path), at(document, (*path, key))
        choice = dice.randrange(6)
        if choice == 0 and path:
            del parent[key]
        elif choice == 1 and isinstance(parent, list):
            parent += [copy.deepcopy(old) for _ in range(dice.choice([1, 3, 300]))]
        elif choice == 2:
            parent[key] = copy.deepcopy(at(document, dice.choice(paths)))
        elif choice < 5 and isinstance(old, str):
            parent[key] = misspelled(old, dice)
        elif choice < 5 and type(old) is int:
            parent[key] = dice.choice([*NUMBERS, old % 2**62 + 1, old % 2**62 - 1])
        else:
            parent[key] = copy.deepcopy(dice.choice(JUNK))
    return document["root"]


def misspelled(text, dice):
    start = dice.randint(0, len(text))
    end = min(len(text), start + dice.choice([0, 1, 1, 3]))
    patch = dice.choice([*TEXTS, *"-,/()!:; ~.^", text[: dice.randint(0, 9)], text[start:] * 2])
    return text[:start] + patch + text[end:]


def corrupted(data, dice):
    data = bytearray(data)
    for _ in range(dice.choice([1, 1, 2, 5])):
        index = dice.randrange(len(data))
        value = dice.choice([0, 1, 2, 127, 255, (data[index] + 1) % 256, dice.randrange(256)])
        data[index : index + dice.choice([1, 1, 1, 0, 4])] = [value]
    return bytes(data)


@cache
def rows_of(rules):
    """A game in its middle, with an undo and a message in it."""
    with open_up(small_game(rules), 6 if find_ruleset(rules).sealed else 40) as game:
        seat = awaited(game)
        game.say(seat, ["all"], "hello")
        game.order(seat, game.legal(seat)[0])
        game.undo(seat)
        return tuple(game._log.between(1, game._log.length()))


def game_of(rows):
    log = Log.create(None, "the game")
    with log.writing():
        log.append(rows)
    return Game(log)


def exercise(game):
    """Whatever has been accepted must also be fit to look at, to draw and to play on."""
    with game:
        drawing = drawing_for(game.rules)
        for _ in range(3):
            drawing.draw_map(game.referee_view(), None, True, 0)
            drawing.draw_status(game.status(None))
            if (seat := awaited(game)) is None:
                return
            drawing.draw_units(game.view(seat))
            game.legal(seat)
            game.news(seat)
            game.stand_in(seat, "easy" if find_ruleset(game.rules).sealed else "expert")


# The targets


def orders(rules, dice, folder):
    with game_of(rows_of(rules)) as game:
        seat = awaited(game)
        forms = [f"{form.verb} {form.example}" for form in find_ruleset(rules).orders]
        sound = game.legal(seat) + forms
        words = " ".join(dice.sample(sound, min(20, len(sound)))).split()
        for _ in range(20):
            mixed = " ".join(
                [dice.choice(forms).split()[0], *dice.sample(words, dice.randrange(5))]
            )
            try:
                order = dice.choice([mixed, misspelled(dice.choice(sound), dice)])
                game.order(seat, order)
            except EmpireError:
                continue
        assert game.audit()["ok"]


def scenarios(rules, dice, folder):
    with game_of(rows_of(rules)) as game:
        view, players = game.referee_view(), SMALL.get(rules, {}).get("players", ())
    exercise(Game.create(None, rules, players, "fuzz", scenario=mangled(view, dice)))


def boards(rules, dice, folder):
    board = orjson.loads(STANDARD.read_bytes())
    rules = dice.choice(["diplomacy", "calhamer"])
    exercise(Game.create(None, rules, seed="fuzz", options={"board": mangled(board, dice)}))


def cases(rules, dice, folder):
    rules = dice.choice(["diplomacy", "calhamer"])
    with game_of(rows_of(rules)) as game:
        view = game.referee_view()
        given = {seat.upper(): dice.choices(game.legal(seat), k=6) for seat in view["awaiting"]}
    position = {field: view[field] for field in ("phase", "units", "centers", "dislodged")}
    steps = [{"phase": view["phase"], "orders": given, "expect": {"units": view["units"]}}]
    adjudicate(mangled(position | {"steps": steps}, dice), rules)


def saved_games(rules, dice, folder):
    with game_of(rows_of("diplomacy")) as game:
        game.export(folder / "sound.json", "diplomacy")
    saved = mangled(orjson.loads((folder / "sound.json").read_bytes()), dice)
    (folder / "saved.json").write_bytes(orjson.dumps(saved))
    exercise(Game.import_from(folder / "saved.json", folder / "game.db"))


def exports(rules, dice, folder):
    path = folder / dice.choice(["game.jsonl", "game.jsonl.gz"])
    with game_of(rows_of(rules)) as game:
        game.export(path)
    path.write_bytes(corrupted(path.read_bytes(), dice))
    exercise(Game.import_from(path, folder / "game.db"))


def forged(rows, dice):
    """A log with one row changed, and every hash valid."""
    rows = list(rows)
    index = dice.choice([0, dice.randrange(len(rows)), max(0, len(rows) - dice.randint(1, 4))])
    row = rows[index]
    if dice.random() < 0.8:
        rows[index] = row._replace(data=canonical(mangled(orjson.loads(row.data), dice)))
    else:
        field = dice.choice(["turn", "seat", "kind"])
        rows[index] = row._replace(**{field: getattr(dice.choice(rows), field)})
    if dice.random() < 0.5:
        del rows[index + 1 :]  # so that no digest gives it away
    previous = ""
    for index, row in enumerate(rows):
        previous = link(previous, *row[:5])
        rows[index] = row._replace(hash=previous)
    return rows


def forged_logs(rules, dice, folder):
    game = game_of(forged(rows_of(rules), dice))
    game.audit()
    for player in [*game.players[:2], {"name": None}]:
        list(game.log(player["name"]))
    exercise(game)


def turn_files(rules, dice, folder):
    with small_game("deluxe") as game:
        game.say("red", ["all"], "hello")
        game.stand_in("red")
        text = game.send_mail("red")["text"]
    [turn] = read_message(text).turns
    choice = dice.randrange(3)
    if choice == 0:
        text = corrupted(text.encode(), dice).decode(errors="replace")
    elif choice == 1:
        text = write_turn(turn._replace(events=forged(turn.events, dice)))
    else:
        field = dice.choice(["game", "sender", "held", "held", "after"])
        text = write_turn(turn._replace(**{field: mangled(getattr(turn, field), dice)}))
    Game.receive_mail(text, folder / "game.db")
    with Game.open(folder / "game.db") as game:
        assert game.audit()["ok"]
        game.stand_in(awaited(game))


def snapshots(rules, dice, folder):
    """The damaged snapshot comes with a digest to match, so the state has to load it."""
    rows = rows_of(rules)
    with game_of(rows) as game:
        snapshot, last = corrupted(game._table.now().state.save(), dice), rows[-1]
    data = canonical({"state": digest(snapshot)})
    game = game_of([*rows, last._replace(seq=last.seq + 1, seat=None, kind="digest", data=data)])
    with game._log.writing():
        game._log.keep_snapshot(last.seq + 1, snapshot)
    exercise(game)


TARGETS = [
    *(orders, scenarios, boards, cases, saved_games),
    *(exports, forged_logs, turn_files, snapshots),
]


def trial(target, seed):
    """Whether the input was accepted."""
    with TemporaryDirectory() as folder:
        try:
            target(sorted(REGISTRY)[seed % len(REGISTRY)], random.Random(seed), Path(folder))
        except EmpireError:
            return False
        except Exception as error:
            error.add_note(f"{target.__name__}, seed {seed}")
            raise
    return True


def main(first, seeds):
    tally = Counter()
    for seed in range(first, first + seeds):
        for target in TARGETS:
            faulthandler.dump_traceback_later(TRIAL_SECONDS, exit=True)
            tally[target.__name__, "accepted" if trial(target, seed) else "refused"] += 1
    sys.stdout.write(f"{tally.total():,} trials passed: {dict(sorted(tally.items()))}\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
