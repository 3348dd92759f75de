"""Reading weights for a computer player: a game's own, and a user's file."""

from collections.abc import Mapping
from pathlib import Path

import orjson

from ..errors import BadInput
from ..ruleset import Setting, Tuning, Weights
from .text import quote, suggest


def load_tuning(folder: Path) -> Tuning:
    """From a game's table of weights, its master's values, and the league that fits them."""
    table, master, league = (
        orjson.loads((folder / f"{name}.json").read_bytes())
        for name in ("weights", "master", "league")
    )
    bases = [column for column in next(iter(table.values())) if column not in ("least", "most")]
    tuning = Tuning(
        ranges={name: (row["least"], row["most"]) for name, row in table.items()},
        levels={base: {name: row[base] for name, row in table.items()} for base in bases},
        rivals=league["rivals"],
        settings=[Setting(**setting) for setting in league["settings"]],
        fixed=league.get("fixed", {}),
    )
    weights = read_weights(master, "Empire's own master.json", tuning)
    return tuning._replace(levels={**tuning.levels, "master": weights})


def read_weights(document: object, name: str, tuning: Tuning) -> Weights:
    """Every weight, or with a `base` only those that differ from that level's."""

    def fault(problem: str) -> BadInput:
        return BadInput("bad-weights", f"In {name}, {problem}.")

    if not isinstance(document, Mapping):
        raise fault('there is no object of weights: give one, such as {"base": "master"}')
    given, bases = dict(document), list(tuning.levels)
    base = given.pop("base", None)
    if base is not None and base not in bases:
        raise fault(f"base is {quote(base)}: give {' or '.join(bases)}")
    for field, value in given.items():
        if field not in tuning.ranges:
            hint = suggest(str(field), tuning.ranges).removesuffix("?").replace("Did", "did")
            raise fault(f"{quote(field)} is no weight:{hint or ' remove it'}")
        least, most = tuning.ranges[field]
        if type(value) is not int or not least <= value <= most:
            raise fault(f"{field} is {quote(value)}: give a whole number from {least} to {most}")
    weights = {**(tuning.levels[base] if base else {}), **given}
    for field in tuning.ranges:
        if field not in weights:
            raise fault(f'{field} is missing: add it, or add "base": "master"')
    return weights
