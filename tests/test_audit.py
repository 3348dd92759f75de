"""Tampering and drift show, at the first event that is wrong."""

import shutil
from pathlib import Path

import orjson
import pytest

from empire import BadInput, DamagedGame, Game

from .scenes import computer_war, skirmish
from .tampering import forge, sql, unguard


@pytest.fixture
def path(tmp_path):
    with skirmish(tmp_path / "game.db", undo="free") as game:
        game.order("red", "move I1 e", "end")  # events 3 and 4
        game.order("blue", "end")  # 5, and the digest of turn 2
        game.order("red", "move A1 e")  # 7
        game.undo("red")
        game.redo("red")
        game.say("red", ["blue"], "Yield!")  # 10
        game.order("red", "end")
    return tmp_path / "game.db"


def audit(path, head=None):
    with Game.open(path) as game:
        return game.audit(head)


def test_a_sound_game_passes(path):
    [(head,)] = sql(path, "SELECT hash FROM events WHERE seq = 11")
    report = audit(path)
    assert report == {
        "ok": True,
        "events": 11,
        "head": head,
        "digest": report["digest"],
        "undos": 1,
    }
    assert len(report["digest"]) == 64


@pytest.mark.parametrize(
    "edit",
    [
        "data = data || ' '",
        "data = 'no json'",
        "turn = turn + 1",
        "seat = 'nobody'",
        "kind = 'skip'",
        "hash = upper(hash)",
    ],
)
def test_an_edit_to_any_one_row_is_named(path, edit):
    unguard(path)
    for seq in range(1, 12):
        copy = shutil.copy(path, path.with_name("copy.db"))
        sql(copy, f"UPDATE events SET {edit} WHERE seq = ?", seq)
        report = audit(copy)
        assert (report["ok"], report["first_bad"], report["events"]) == (False, seq, seq - 1)


@pytest.mark.parametrize("seq", [1, 2, 7])
def test_a_missing_row_is_named(path, seq):
    unguard(path)
    sql(path, "DELETE FROM events WHERE seq = ?", seq)
    assert audit(path)["first_bad"] == seq


@pytest.mark.parametrize(
    ("seq", "columns", "first_bad", "fault"),
    [
        (3, {"data": '{"steps":["w"],"unit":"I1"}'}, 3, "illegal-move"),
        (3, {"data": '{"steps":["e","e"],"unit":"I1"}'}, 3, "no-moves"),
        (3, {"seat": "blue"}, 3, "not-your-turn"),
        (3, {"turn": 2}, 3, "wrong turn"),
        (3, {"kind": "teleport"}, 3, "malformed"),
        (3, {"data": '{"steps":[7],"unit":"I1"}'}, 3, "malformed"),
        (3, {"data": '{"steps":null,"unit":"I1"}'}, 3, "malformed"),
        (3, {"data": "null"}, 3, "malformed"),
        (3, {"kind": "start"}, 3, "out of place"),
        (3, {"kind": "digest", "seat": None}, 3, "out of place"),
        (3, {"data": '{"steps":["s"],"unit":"I1"}'}, 6, "does not match its digest"),
        (6, {"kind": "memo", "seat": "red"}, 6, "digest is missing"),
        (8, {"data": '{"events":[[3,3]]}'}, 8, "wrong events"),
        (8, {"data": '{"events":[[5,7]]}'}, 8, "own order"),
        (8, {"data": '{"events":[]}'}, 8, "malformed"),
        (9, {"data": '{"undo":3}'}, 9, "wrong events"),
        (9, {"seat": "blue"}, 9, "nothing-to-redo"),
        (10, {"data": '{"text":"x","to":["green"]}'}, 10, "malformed"),
        (1, {"data": "{}"}, 1, "first event"),
    ],
)
def test_a_forgery_with_sound_hashes_is_still_named(path, seq, columns, first_bad, fault):
    forge(path, seq, **columns)
    report = audit(path)
    assert report["first_bad"] == first_bad
    assert fault in report["error"]["message"]


@pytest.mark.parametrize(("mode", "fault"), [("off", "undo-off"), ("fair", "undo-unfair")])
def test_an_undo_that_the_game_forbade_is_named(path, mode, fault):
    [(data,)] = sql(path, "SELECT data FROM events WHERE seq = 1")
    forge(path, 1, data=orjson.dumps(orjson.loads(data) | {"undo": mode}).decode())
    report = audit(path)
    assert report["first_bad"] == 8
    assert fault in report["error"]["message"]


def test_a_head_kept_elsewhere_shows_a_log_cut_short(path):
    earlier, latest = (row[0] for row in sql(path, "SELECT hash FROM events WHERE seq IN (4, 11)"))
    unguard(path)
    sql(path, "DELETE FROM events WHERE seq > 5")
    assert audit(path)["ok"]
    assert audit(path, earlier.upper())["ok"]
    assert not audit(path, latest)["ok"]
    with pytest.raises(BadInput, match="64 hex digits"):
        audit(path, latest[:10])


def test_a_log_cut_just_before_a_digest_plays_on_soundly(path):
    unguard(path)
    sql(path, "DELETE FROM events WHERE seq > 5")
    with Game.open(path) as game:
        game.order("red", "skip I1")
        game.undo("red")
        assert game.audit()["ok"]


def test_looking_at_a_damaged_game_points_to_the_audit(path):
    forge(path, 3, data='{"steps":["w"],"unit":"I1"}')
    with Game.open(path) as game, pytest.raises(DamagedGame, match="empire audit"):
        game.view("red")


def test_rules_from_a_later_version_are_refused(path):
    [(data,)] = sql(path, "SELECT data FROM events WHERE seq = 1")
    forge(path, 1, data=orjson.dumps(orjson.loads(data) | {"version": 2}).decode())
    with pytest.raises(BadInput, match="Upgrade"):
        audit(path)


@pytest.mark.parametrize("damage", ["row", "page"])
def test_fork_saves_a_damaged_game_up_to_its_last_good_event(empire, damage):
    computer_war("empire.db", turns=60).close()
    if damage == "row":
        unguard("empire.db")
        sql("empire.db", "UPDATE events SET data = '{}' WHERE seq = 300")
    else:
        data = bytearray(Path("empire.db").read_bytes())
        [(hash,)] = sql("empire.db", "SELECT hash FROM events WHERE seq = 300")
        page = data.rindex(hash.encode()) // 4096 * 4096
        data[page : page + 4096] = bytes(4096)
        Path("empire.db").write_bytes(data)
    report = empire("audit", "--json").json
    assert 250 < report["first_bad"] == report["events"] + 1 <= 300
    assert f"The last good event is {report['events']}" in report["error"]["message"]

    reply = empire("fork", "saved.db", "--json")
    assert (reply.code, reply.json["first_bad"]) == (0, report["first_bad"])
    assert "left out" in reply.err
    assert empire("audit", "-g", "saved.db", "--json").json["head"] == report["head"]
    assert empire("ai", "-g", "saved.db").code == empire("audit", "-g", "saved.db").code == 0
