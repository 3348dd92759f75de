"""Stored games with orders that last: conquerors and a mission in Deluxe, and journeys in 1938."""

import shutil
from pathlib import Path

from empire import Game

from ..tampering import sql

HEADS = {
    "intent-2.db": "3b3184f281dc426e92bea1907941bb7e5c9d38fc205943a3a71cffa7e52f6e1b",
    "drake-2.db": "394cbf0ad0189ea3f2c9a9f7f6e4645779af986cee327d48fa2c7e651105a447",
}


def stored_view(name, folder):
    """Red's. The game must also audit, and move a piece at `end`."""
    path = shutil.copy(Path(__file__).with_name(name), folder)
    with Game.open(path) as game:
        assert game.audit()["head"] == HEADS[name]
        view = game.view("red")
        assert "moved" in {item["kind"] for item in game.order("red", "end")["news"]}
        assert game.audit(HEADS[name])["ok"]
    assert sql(path, "PRAGMA user_version") == [(2,)]
    return view


def test_conquerors_and_rallies_go_on(tmp_path):
    view = stored_view("intent-2.db", tmp_path)
    assert "conquer" in {unit["standing"] for unit in view["units"]}
    assert {"conquer", "explore"} <= {city["rally"] for city in view["cities"]}


def test_journeys_go_on(tmp_path):
    journeys = stored_view("drake-2.db", tmp_path)["journeys"]
    assert (journeys[0]["unit"], journeys[0]["to"]) == ("P2", [15, 18])
