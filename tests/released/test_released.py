"""What has been released keeps working. The files beside this one are added to, never changed."""

import shutil
import subprocess

import orjson
import pytest

from empire import BadInput, Game
from empire.ruleset import REGISTRY, find_ruleset

from ..tampering import sql
from ..terminal import EMPIRE
from . import surface

GAMES = orjson.loads((surface.FOLDER / "heads.json").read_bytes())


@pytest.fixture(params=GAMES)
def stored(request, tmp_path):
    return shutil.copy(surface.FOLDER / request.param, tmp_path), GAMES[request.param]


def test_a_stored_game_opens_audits_and_plays_on(stored):
    path, head = stored
    with Game.open(path) as game:
        report = game.audit()
        assert (report["ok"], report["head"], report["undos"]) == (True, head, 1)
        assert sql(path, "SELECT count(*) FROM snapshots") != [(0,)]
        game.stand_in(game.status(None)["awaiting"][0])
        assert game.audit(head)["ok"]


def test_a_stored_game_still_opens_once_its_rules_have_a_later_version(stored, monkeypatch):
    for rules in REGISTRY:
        monkeypatch.setattr(type(find_ruleset(rules)), "version", 99)
    with Game.open(stored[0]) as game:
        assert game.audit(stored[1])["ok"]


def test_a_file_from_a_later_format_is_refused(stored):
    sql(stored[0], "PRAGMA user_version = 99")
    with pytest.raises(BadInput, match=r"has file format 99.*Upgrade Empire"):
        Game.open(stored[0])


def test_every_game_has_a_stored_file():
    assert {f"{rules}-1.db" for rules in REGISTRY} <= GAMES.keys()


def test_the_public_surface_is_as_pinned():
    now, pinned = surface.surface(), surface.pinned()
    assert sorted(pinned - now) == [], "this would break programs that use it"
    assert sorted(now - pinned) == [], "if it is meant: python -m tests.released.surface"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("empire rep", ["replay"]), ("empire fe", ["ferry"]), ("empire map --ar", ["--around"])],
)
def test_the_shell_completes_commands_and_flags(monkeypatch, typed, offered):
    monkeypatch.setenv("_EMPIRE_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", typed)
    monkeypatch.setenv("COMP_CWORD", str(typed.count(" ")))
    assert subprocess.run(EMPIRE, capture_output=True, text=True).stdout.split() == offered
