"""Export, import and fork."""

import gzip

import orjson
import pytest

from empire import BadInput, EmpireError, Game
from empire.ruleset import MAX_MESSAGE
from empire.store import exports, foreign

from .games import small_game
from .scenes import computer_war, skirmish
from .tampering import sql


@pytest.fixture
def game():
    with computer_war(turns=60) as war:
        yield war


@pytest.fixture
def exported(game, tmp_path):
    game.export(tmp_path / "war.jsonl")
    return tmp_path / "war.jsonl"


def test_an_export_is_one_event_a_line_and_gzips_by_its_name(game, exported):
    rows = [orjson.loads(line) for line in exported.read_bytes().splitlines()]
    assert [row["seq"] for row in rows] == list(range(1, game.audit()["events"] + 1))
    assert (rows[0]["format"], rows[0]["data"]["rules"]) == (1, "deluxe")
    game.export(exported.with_suffix(".gz"))
    assert gzip.decompress(exported.with_suffix(".gz").read_bytes()) == exported.read_bytes()


def test_an_import_has_the_same_head_and_snapshots_and_plays_on_alike(game, exported, tmp_path):
    with Game.import_from(exported, tmp_path / "copy.db") as copy:
        assert copy.audit() == game.audit()
        assert sql(tmp_path / "copy.db", "SELECT seq FROM snapshots")
        copy.play_ai(turns=5)
        game.play_ai(turns=5)
        assert copy.audit() == game.audit()


def test_an_import_keeps_what_undo_would_take_back(tmp_path):
    with skirmish() as game:
        game.order("red", "skip A1")
        game.order("red", "move I1 e", "sentry I1")
        game.export(tmp_path / "out.jsonl")
    with Game.import_from(tmp_path / "out.jsonl", tmp_path / "copy.db") as copy:
        assert copy.undo("red") == {"orders": ["move I1 e", "sentry I1"]}


def test_an_export_opens_for_looking_only(game, exported):
    with Game.open(exported) as opened:
        assert (opened.audit(), opened.view("red", at=30)) == (
            game.audit(),
            game.view("red", at=30),
        )
        with pytest.raises(BadInput, match="empire import"):
            opened.play_ai()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_an_export_survives_an_editor(game, exported, encoding):
    text = exported.read_text().replace("\n", "\r\n\r\n").replace('":', '": ')
    exported.write_bytes(text.encode(encoding))
    with Game.open(exported) as opened:
        assert opened.audit() == game.audit()


def test_a_tampered_export_is_named_by_audit_and_not_imported(exported, tmp_path):
    lines = exported.read_text().splitlines()
    index = next(index for index, line in enumerate(lines) if '"unit":"I1"' in line)
    lines[index] = lines[index].replace('"unit":"I1"', '"unit":"I2"')
    exported.write_text("\n".join(lines))
    with Game.open(exported) as opened:
        assert opened.audit()["first_bad"] == index + 1
    with pytest.raises(EmpireError, match=f"event {index + 1}:"):
        Game.import_from(exported, tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == [exported]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda lines: [*lines[:4], b"{", *lines[5:]], "Line 5 .* not an event"),
        (lambda lines: [*lines[:4], b"[]", *lines[5:]], "Line 5 .* not an event"),
        (lambda lines: [lines[0], lines[1].replace(b'"turn":1', b'"turn":"1"')], "Line 2"),
        (lambda lines: [*lines[:4], lines[3]], "Line 5 .* out of order"),
        (lambda lines: [lines[0].replace(b'"format":1', b'"format":3')], "Upgrade"),
        (lambda lines: [], "not an Empire game"),
        (lambda lines: [gzip.compress(b"\n".join(lines))[:2000]], "cut short"),
    ],
)
def test_a_broken_export_names_its_fault(exported, spoil, message):
    exported.write_bytes(b"\n".join(spoil(exported.read_bytes().splitlines())))
    with pytest.raises(BadInput, match=message):
        Game.open(exported)


def test_an_export_replaces_only_an_earlier_export_of_the_same_game(game, exported):
    game.play_ai()
    game.export(exported)
    with Game.open(exported) as opened:
        assert opened.audit() == game.audit()
    with skirmish() as other, pytest.raises(BadInput, match="already exists"):
        other.export(exported)


def test_a_fork_branches_and_leaves_its_parent_alone(game, tmp_path):
    before = game.audit()
    with game.fork(tmp_path / "fork.db", at=25) as fork:
        assert fork.referee_view() == game.referee_view(at=25)
        assert game.audit(fork.audit()["head"])["ok"]
        fork.order("red", "resign")
        assert fork.audit()["ok"]
    assert game.audit() == before


@pytest.mark.parametrize("turn", [0, -1, 62, 10**30])
def test_a_turn_that_never_was_is_refused(game, tmp_path, turn):
    with pytest.raises(BadInput, match="no turn"):
        game.fork(tmp_path / "fork.db", at=turn)


def test_a_private_export_stays_private_when_it_is_replaced(tmp_path):
    path = tmp_path / "game.jsonl"
    with Game.create(None, options={"size": "20x20"}) as game:
        game.export(path)
        path.chmod(0o600)
        game.export(path)
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("rules", "format", "name"),
    [("deluxe", "empire", "talk.jsonl.gz"), ("diplomacy", "diplomacy", "talk.json")],
)
def test_a_game_of_long_equal_messages_is_read_as_it_was_written(tmp_path, rules, format, name):
    with small_game(rules) as game:
        seats = [player["name"] for player in game.players]
        for _ in range(1800):
            game.say(seats[0], [seats[1]], "a" * MAX_MESSAGE)
        game.export(tmp_path / name, format)
    with Game.import_from(tmp_path / name, tmp_path / "copy.db") as copy:
        assert sum(row["kind"] == "say" for row in copy.log(None)) == 1800


@pytest.mark.parametrize(
    ("module", "limit", "format"),
    [(exports, "MAX_EXPORT_BYTES", "empire"), (foreign, "MAX_SAVED_BYTES", "diplomacy")],
)
def test_what_import_would_refuse_is_not_written(tmp_path, monkeypatch, module, limit, format):
    monkeypatch.setattr(module, limit, 500)
    with small_game("diplomacy") as game, pytest.raises(BadInput, match="more than `import` reads"):
        game.export(tmp_path / "large", format)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "edit",
    [
        lambda row: 3 if row["seat"] == "red" else row["command"],
        lambda row: min(3, row["command"]),
        lambda row: row["command"] + (row["seq"] == 4),
    ],
)
def test_an_edited_command_column_fails_the_audit(tmp_path, edit):
    with skirmish(undo="free") as game:
        for seat in ("red", "blue") * 6:
            game.order(seat, "end")
        rows = [row | {"format": 1, "command": edit(row)} for row in game.log(None)]
    (tmp_path / "edited").write_bytes(b"\n".join(map(orjson.dumps, rows)))
    with pytest.raises(EmpireError, match="not part of the command that it names"):
        Game.import_from(tmp_path / "edited", tmp_path / "copy.db")
