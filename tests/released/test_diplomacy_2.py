"""A stored game of version 2 of Diplomacy: a port, a dummy, every option, and named votes."""

import shutil
from pathlib import Path

from empire import Game

from ..tampering import sql

HEAD = "1e6d08b523ba254ad0384a5426476773818708a23465967ec4dea54078ea9935"


def test_it_opens_audits_and_plays_on_to_its_last_year(tmp_path):
    path = shutil.copy(Path(__file__).with_name("diplomacy-2.db"), tmp_path)
    with Game.open(path) as game:
        assert game.audit()["head"] == HEAD
        view = game.view("east")
        assert view["proposals"] == {"NORTH": ["EAST"], "WESTREALM": ["EAST", "WESTREALM"]}
        assert view["proposes"] == ["EAST", "WESTREALM"]
        game.advance()
        assert game.status(None)["outcome"] == {"winners": ["westrealm"], "reason": "last-year"}
        assert game.audit(HEAD)["ok"]
    assert sql(path, "PRAGMA user_version") == [(2,)]
