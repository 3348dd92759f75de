"""The levels' weights, which ship as data, and what the master's are fitted against."""

from pathlib import Path
from typing import Any

import orjson

from ...reading.weights import read_weights
from ...ruleset import Setting, Tuning


def _load(name: str) -> Any:
    return orjson.loads(Path(__file__).with_name(name).read_bytes())


def _tuning() -> Tuning:
    table, league = _load("weights.json"), _load("league.json")
    tuning = Tuning(
        ranges={name: (row["least"], row["most"]) for name, row in table.items()},
        levels={"expert": {name: row["expert"] for name, row in table.items()}},
        rivals=league["rivals"],
        settings=[Setting(**setting) for setting in league["settings"]],
    )
    master = read_weights(_load("master.json"), "Empire's own master.json", tuning)
    return tuning._replace(levels={**tuning.levels, "master": master})


TUNING = _tuning()
