"""The first event that an earlier Empire could not read raises the format of every copy."""

import sqlite3
from contextlib import closing

import orjson
import pytest

from empire import Game
from empire.ruleset import find_ruleset

from .tampering import sql

RULES = type(find_ruleset("diplomacy"))


def format_of(path):
    return sql(path, "PRAGMA user_version")[0][0]


@pytest.fixture
def game(tmp_path, monkeypatch):
    """One whose rules count any step that names Picardy as new."""
    monkeypatch.setattr(RULES, "setup_format", lambda *_: 1)
    with Game.create(None, "diplomacy", ["france"]) as sample:
        sample.order("france", "A PAR - PIC")
        monkeypatch.setattr(RULES, "newer_steps", [list(sample.log(None))[-1]["kind"]])
    monkeypatch.setattr(RULES, "step_format", lambda _, step: 1 + ("PIC" in str(step.data)))
    with Game.create(tmp_path / "war.db", "diplomacy", ["england", "france"]) as game:
        yield game


def test_a_newer_step_raises_the_file_and_its_copies_even_once_undone(game, tmp_path):
    game.order("france", "A PAR - BUR")
    assert format_of(tmp_path / "war.db") == 1
    game.order("france", "A PAR - PIC")
    game.undo("france")
    game.fork(tmp_path / "fork.db").close()
    game.fork(tmp_path / "before.db", at=1).close()
    game.export(export := tmp_path / "war.jsonl")
    Game.import_from(export, tmp_path / "import.db").close()
    text = game.send_mail("france")["text"]
    Game.receive_mail(text, tmp_path / "mail.db")
    formats = {path.stem: format_of(path) for path in tmp_path.glob("*.db")}
    assert formats == {"war": 2, "fork": 2, "before": 1, "import": 2, "mail": 2}
    assert orjson.loads(export.read_bytes().splitlines()[0])["format"] == 2
    assert "MAIL V2-" in text


def test_a_turn_file_raises_the_copy_that_takes_it_in(game, tmp_path):
    game.order("england", "end")
    Game.receive_mail(game.send_mail("england")["text"], tmp_path / "theirs.db")
    with Game.open(tmp_path / "theirs.db") as theirs:
        theirs.order("france", "A PAR - PIC", "end")
        text = theirs.send_mail("france")["text"]
    assert format_of(tmp_path / "war.db") == 1
    Game.receive_mail(text, tmp_path / "war.db")
    assert format_of(tmp_path / "war.db") == 2


def test_a_game_restored_from_a_dump_finds_its_format_again(game, tmp_path):
    game.order("france", "A PAR - PIC")
    with closing(sqlite3.connect(tmp_path / "war.db")) as old:
        dump = "\n".join(old.iterdump())
    with closing(sqlite3.connect(path := tmp_path / "restored.db")) as new:
        new.executescript(dump)
    with Game.open(path) as restored:
        restored.order("england", "end")
    assert format_of(path) == 2


def test_a_ruleset_may_find_a_setup_newer(tmp_path, monkeypatch):
    monkeypatch.setattr(RULES, "setup_format", lambda *_: 2)
    Game.create(tmp_path / "war.db", "diplomacy").close()
    assert format_of(tmp_path / "war.db") == 2
