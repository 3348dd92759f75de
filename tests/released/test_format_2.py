"""A game takes a later format only if it must, and a stored one of format 2 keeps opening."""

import shutil
from pathlib import Path

import orjson
import pytest

from empire import Game

from ..tampering import sql

HEAD = "46ec6007d1f7bfb08eae80e022ada809267133b555b5e443336d682b66e0a3cb"


def test_the_stored_game_opens_audits_and_plays_on(tmp_path):
    path = shutil.copy(Path(__file__).with_name("deluxe-2.db"), tmp_path)
    with Game.open(path) as game:
        assert game.audit()["head"] == HEAD
        game.order("red", "end force")
        assert game.play_ai()["played"] == 1
        assert game.audit(HEAD)["ok"]
    assert sql(path, "PRAGMA user_version") == [(2,)]


@pytest.mark.parametrize(("kind", "format"), [("expert", 1), ("master", 2)])
def test_every_copy_of_a_game_has_the_format_that_it_needs(tmp_path, kind, format):
    paths = [tmp_path / name for name in ("new.db", "fork.db", "import.db", "mail.db")]
    players, export = ["ann", "bob", f"hal:{kind}"], tmp_path / "war.jsonl"
    with Game.create(paths[0], players=players, options={"size": "30x20"}) as game:
        game.stand_in("ann", "master")
        game.fork(paths[1]).close()
        game.export(export)
        text = game.send_mail("ann")["text"]
    Game.import_from(export, paths[2]).close()
    Game.receive_mail(text, paths[3])
    assert [sql(path, "PRAGMA user_version") for path in paths] == [[(format,)]] * 4
    assert orjson.loads(export.read_bytes().splitlines()[0])["format"] == format
    assert f"MAIL V{format}-" in text
