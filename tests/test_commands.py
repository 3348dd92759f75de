"""The command line: its replies, its JSON, and what it makes of bad input."""

import re
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from empire import Game
from empire.ruleset import REGISTRY, find_ruleset
from empire.shapes import View
from empire.store import connection
from empire_cli.app import COMMANDS, order_forms

from .games import SMALL
from .scenes import skirmish

NAMES = sorted(
    {name for group in COMMANDS.values() for name in group} | {f.verb for f in order_forms()}
)


@pytest.fixture
def war(empire):
    skirmish("empire.db", players=["red", "blue:standard"]).close()
    return Path("empire.db")


@pytest.mark.parametrize(
    ("line", "exit_code", "code", "words"),
    [
        ("move I9 n", 1, "unknown-unit", "`empire units` lists them"),
        ("move I1 w", 1, "illegal-move", "0,2 is sea"),
        ("move I1 e e", 1, "no-moves", "step 2"),
        ("build Avno armor", 1, "unknown-city", "Did you mean Avon?"),
        ("goto I1 99,99", 1, "off-map", "0,0 to 13,4"),
        ("odds I1 e", 1, "no-target", "nothing to attack"),
        ("map --around Atlantis", 1, "unknown-place", "`empire cities`"),
        ("end --as blue", 1, "not-your-turn", "waiting for red"),
        ("undo", 1, "nothing-to-undo", "no order to take back"),
        ("redo", 1, "nothing-to-redo", "straight after an undo"),
        ("audit --head " + "0" * 64, 1, "audit-failed", "does not contain that head"),
        ("move I1 up", 2, "bad-syntax", "n ne e se s sw w nw"),
        ("order 'mvoe I1 n'", 2, "bad-syntax", "Did you mean move?"),
        ("order 'move I1 e' 'build Avon tank'", 2, "bad-syntax", "No order was given"),
        ("order", 2, "usage", "--file"),
        ("order --file absent.txt", 2, "no-such-file", "Check the path"),
        ("mvoe I1 n", 2, "usage", "Did you mean move?"),
        ("status --colour", 2, "usage", "`empire status --help`"),
        ("status --as green", 2, "unknown-seat", "red, blue"),
        ("status -g absent.db", 2, "no-such-file", "`empire new -g absent.db`"),
        ("status -g .", 2, "bad-file", "Check the path"),
        ("ai --turns 2 --to-end", 2, "usage", "not both"),
        ("ai --level grand", 2, "bad-option", "easy, standard, expert"),
        ("replay --at 9", 2, "no-such-turn", "`empire status`"),
        ("replay --since 9", 2, "no-such-turn", "no turn 9"),
        ("replay --since 0", 2, "no-such-turn", "no turn 0"),
        ("replay --since 9 --at 1", 2, "no-such-turn", "no turn 9"),
        ("replay --since 9 --html x.html", 2, "no-such-turn", "no turn 9"),
        ("log --since 9", 2, "no-such-turn", "no turn 9"),
        ("audit --head abc", 2, "bad-option", "64 hex digits"),
        ("fork empire.db", 2, "file-exists", "Choose another name"),
        ("export empire.db", 2, "file-exists", "Choose another name"),
        ("say --to blue ' '", 2, "bad-message", "characters"),
        ("mail", 2, "usage", "Choose from: send, receive."),
        ("mail send turn.txt", 2, "bad-player", "needs two people"),
        ("mail receive absent.txt", 2, "no-such-file", "Check the path"),
        ("mail receive empire.db", 2, "bad-file", "no turn file"),
        ("invite red --key absent.pub", 2, "no-such-file", "Check the path"),
        ("new", 2, "file-exists", "Choose another name"),
        ("new -g b.db --rules chess", 2, "unknown-rules", "deluxe"),
        ("new -g b.db -p solo", 2, "bad-player", "2 to 6 seats"),
        ("new -g b.db -p a -p b:genius", 2, "bad-player", "no kind of player"),
        ("new -g b.db --size 5x5", 2, "bad-option", "20x20"),
        ("new -g b.db --set wetness", 2, "bad-option", "KEY=VALUE"),
        ("new -g b.db --set wetnes=5", 2, "bad-option", "Did you mean wetness?"),
        ("new -g b.db --scenario empire.db", 2, "bad-file", "empire.db"),
        ("new -g absent/b.db", 2, "storage", "Check its folder"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(empire, war, line, exit_code, code, words):
    before = war.read_bytes()
    text, data = empire(*shlex.split(line)), empire(*shlex.split(line), "--json")
    assert (text.code, data.code) == (exit_code, exit_code)
    assert text.out == ""
    assert words in text.err
    assert data.json["error"]["code"] == code
    assert data.json["error"]["message"] == text.err.strip()
    assert war.read_bytes() == before
    assert list(Path().iterdir()) == [war]


@pytest.mark.parametrize("content", [b"", b"Dear Sir,\n", b"\x89PNG\r\n\x1a\n\0\0", b"{}\n", None])
@pytest.mark.parametrize("command", ["status", "end", "audit"])
def test_a_foreign_file_is_left_alone(empire, command, content):
    path = Path("empire.db")
    if content is None:
        with closing(sqlite3.connect(path)) as db:
            db.execute("CREATE TABLE events (name)")
    else:
        path.write_bytes(content)
    before = path.read_bytes()
    reply = empire(command, "--json")
    assert (reply.code, reply.json["error"]["code"]) == (2, "not-a-game")
    assert path.read_bytes() == before


def test_a_busy_file_exits_75_but_can_be_read(empire, war, monkeypatch):
    monkeypatch.setattr(connection, "WAIT_SECONDS", 0.01)
    with closing(sqlite3.connect(war, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert empire("end").code == 75
        assert empire("status").code == 0


@pytest.mark.parametrize("name", NAMES)
def test_help_has_an_example_and_the_shared_options(empire, name):
    reply = empire(name, "--help")
    assert reply.code == 0
    assert f"Example: empire {name}" in reply.out
    assert "--json" in reply.out
    assert "--game" in reply.out


@pytest.mark.parametrize("rules", REGISTRY)
def test_an_orders_help_has_its_form_in_every_game(empire, rules):
    for form in find_ruleset(rules).orders:
        shown = " ".join(empire(form.verb, "--help").out.split())
        wanted = f"{form.verb} {form.arguments} {form.help} Example: empire {form.verb} "
        wanted = re.escape(" ".join((wanted + form.example).split()))
        assert re.search(rf"In [a-z ]*{rules}[a-z ]*: {wanted}", shown), shown


def test_an_order_loads_no_other_game(war):
    script = "import sys, empire_cli.app as app; app.run(['move', 'I1', 'e']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "empire.deluxe" in loaded
    assert not {"empire.drake", "empire.diplomacy", "rich"} & set(loaded)


def test_the_rules_tell_the_usual_number_of_seats(empire):
    assert empire("rules", "diplomacy").out.startswith("Diplomacy, for 2 to 20 seats, usually 7.")
    assert [game["usual_seats"] for game in empire("rules", "--json").json] == [2, 2, 7, 7]


@pytest.mark.parametrize("rules", REGISTRY)
def test_every_choice_of_an_option_is_accepted(empire, rules):
    seats = [player.name for player in find_ruleset(rules).seat([], {})]
    for option in empire("rules", rules, "--json").json["options"]:
        for choice in option["choices"]:
            chosen = {option["name"].replace("SEAT", seats[0]): choice}
            options = SMALL.get(rules, {}).get("options", {}) | chosen
            Game.create(None, rules, options=options).close()


def test_a_reply_says_what_happened_and_what_needs_orders(empire, war):
    assert empire("move", "i1", "NE").out == (
        "I1 moves to 2,1.\nTurn 1: your move, red.\nNeeds orders: A1 (5,2, 2 moves).\n"
    )


@pytest.mark.parametrize("line", ["end", "order end", "ai", "advance", "undo", "redo"])
def test_a_play_command_gives_the_common_fields(empire, war, line):
    empire("order", "sentry I1")
    empire("order", "sentry A1")
    empire("undo")
    reply, status = empire(*line.split(), "--json").json, empire("status", "--json").json
    common = View.__annotations__.keys()
    assert common | {"idle"} <= reply.keys()
    assert all(reply[field] == status[field] for field in common - {"seat"})


def test_ending_a_turn_plays_the_computer_unless_told_not_to(empire, war):
    assert empire("end", "--json").json["turn"] == 2
    assert empire("end", "--no-ai", "--json").json["awaiting"] == ["blue"]
    assert empire("ai", "--json").json["turn"] == 3
    assert empire("ai") == (0, "", "")


def test_a_refused_order_stops_a_batch_and_those_before_it_stay(empire, war):
    reply = empire("order", "move I1 e", "move I1 e", "sentry A1", "--json")
    assert reply.code == 1
    assert (reply.json["applied"], reply.json["error"]["index"]) == (1, 1)
    assert [item["text"] for item in reply.json["news"]] == ["I1 moves to 2,2."]
    assert empire("status", "--json").json["idle"] == ["A1"]


def test_an_order_file_has_comments_and_its_errors_name_the_line(empire, war):
    orders = b"# opening\r\n\r\nmove I1 e  # scout\r\nmove I1 e\r\nsentry A1\r\n"
    reply = empire("order", "--file", "-", "--keep-going", stdin=orders)
    assert reply.code == 1
    assert reply.err.startswith("Line 4: I1 cannot move e")
    assert empire("status", "--json").json["idle"] == []


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("order move I1 ne", "in quotes"),
        ("order orders.txt", "put --file before"),
        ("map --svg map.PNG", "End the name .svg"),
    ],
)
def test_a_common_slip_is_named(empire, war, line, advice):
    reply = empire(*line.split())
    assert (reply.code, advice in reply.err) == (2, True)


def test_help_is_a_command_too(empire):
    assert empire("help") == empire("--help")
    assert empire("help", "map") == empire("map", "--help")


def test_a_deadline_for_one_seat_can_be_retried(empire):
    empire("new", "-p", "ann", "-p", "bob", "--size", "40x30")
    deadline = ["advance", "--if-turn", 1, "--if-awaiting", "ann", "--json"]
    assert [empire(*deadline).json["closed"] for _ in range(2)] == [["ann"], []]
    assert empire("status", "--all", "--json").json["awaiting"] == ["bob"]


@pytest.mark.parametrize("line", ["end", "order end", "ai --level standard", "undo", "advance"])
def test_if_turn_makes_a_retry_safe(empire, war, line):
    empire("end")
    before = war.read_bytes()
    assert empire(*line.split(), "--if-turn", 1).code == 0
    assert war.read_bytes() == before
    assert empire(*line.split(), "--if-turn", 2).code == 0
    assert war.read_bytes() != before


def test_with_two_people_a_seat_must_be_named(empire, monkeypatch):
    skirmish("war.db").close()
    monkeypatch.setenv("EMPIRE_GAME", "war.db")
    assert empire("map", "--json").json["error"]["code"] == "seat-needed"
    assert empire("--as", "BLUE", "--json", "status").json["seat"] == "blue"
    monkeypatch.setenv("EMPIRE_SEAT", "red")
    assert empire("status", "--json").json["seat"] == "red"
    assert empire("status", "--json", "--all").json["seat"] is None


def test_the_status_report_counts_by_type(empire, war):
    assert "destroys it" in empire("move", "A1", "e").out
    assert empire("status").out.splitlines()[:5] == [
        "red: 1 city, 40% of the world explored",
        "Piece     Building  Units  Lost  Killed",
        "infantry         1      1     0       1",
        "armor            0      1     0       0",
        "total            1      2     0       1",
    ]


def test_what_users_write_stays_text(empire):
    empire("new", "-p", "赤", "-p", "blue", "--size", "20x20")
    empire("say", "--as", "blue", "--to", "all", "\x1b[2J[bold]'); DROP TABLE events; --")
    replies = [
        empire("news", "--as", "赤"),
        empire("log", "--all"),
        empire("move", "\x1b[2J", "n", "--as", "赤"),
        empire("status", "-g", "\x1b[2J"),
    ]
    assert "\\x1b[2J[bold]'); DROP TABLE events; --" in replies[0].out
    assert not any("\x1b" in reply.out + reply.err for reply in replies)


def test_the_demo_plays_to_conquest_and_never_overwrites(empire):
    first, second = empire("demo", "--json").json, empire("demo")
    assert first["outcome"]["reason"] == "conquest"
    assert first["audit"]["ok"]
    assert f"demo-2.db: all {first['audit']['events']:,} events replay exactly" in second.out
    assert empire("audit", "-g", "demo-2.db", "--json").json == first["audit"]


def test_a_person_can_play_to_the_end_take_it_back_and_replay_either_side(empire):
    empire("new", "--size", "20x20", "--seed", "whole")
    outcome = None
    while outcome is None:
        outcome = empire("ai", "--level", "standard", "--json").json["outcome"]
    assert empire("end", "--json").json["error"]["code"] == "game-over"
    assert empire("undo", "--json").json["outcome"] is None
    assert empire("redo", "--json").json["outcome"] == outcome
    frames = [empire("replay", "--as", seat, "--at", 10).out for seat in ("red", "blue")]
    assert "as red saw it" in frames[0]
    assert frames[0].splitlines()[1:] != frames[1].splitlines()[1:]
    assert "Undo was used 1 time." in empire("audit").out


@pytest.mark.parametrize("flags", [["--turns", 5], ["--to-end"]])
def test_a_level_plays_your_seat_for_as_long_as_is_asked(empire, flags):
    empire("new", "--size", "20x20", "--max-turns", 8)
    reply = empire("ai", "--level", "easy", *flags, "--json").json
    assert (reply["turn"], reply["played"]) == ((6, 10) if flags[1:] else (8, 16))
    log = empire("log", "--json").json
    assert {entry["by"] for entry in log if entry["kind"] == "order"} == {"easy"}


@pytest.mark.parametrize(
    "line", ["--no-ai", "--level easy --turns 2 --no-ai", "--level x --to-end"]
)
def test_flags_of_ai_that_cannot_apply_are_refused(empire, line):
    empire("new", "--size", "20x20")
    assert empire("ai", *line.split()).code == 2
    assert empire("log", "--json").json == []


def test_an_order_past_the_end_of_the_turn_does_not_name_a_seat_that_has_moved_since(empire):
    empire("new", "--size", "20x20")
    reply = empire("order", "end", "end")
    assert (reply.code, "your move, red" in reply.out, "blue" in reply.err) == (1, True, False)
    assert "An earlier order of this command ended red's turn" in reply.err


def test_a_typo_among_orders_that_keep_going_says_that_none_was_given(empire):
    empire("new", "--size", "20x20")
    assert "No order was given." in empire("order", "--keep-going", "end", "mvoe I1 n").err


def test_only_making_a_file_imports_sqlite_utils_and_it_never_imports_numpy(empire):
    Path("numpy.py").write_text("raise SystemExit('numpy was imported')")

    def imported(*words):
        run = subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "empire_cli", *words], capture_output=True
        )
        assert run.returncode == 0, run.stderr[-200:]
        return b" sqlite_utils.db\n" in run.stderr

    assert [imported("new", "--size=20x20"), imported("end"), imported("news")] == [
        True,
        False,
        False,
    ]
