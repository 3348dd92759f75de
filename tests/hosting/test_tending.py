"""`host tend` and `games`, over folders that hold anything, with notifiers that do anything."""

import os
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import orjson
import pytest

from empire import Game, list_games, tend
from empire.store import history
from empire.store.start import read_start

from ..scenes import skirmish
from ..tampering import forge, sql
from ..test_docs import ROOT, blocks, shell


def sent(paths="."):
    result = tend(paths, lambda _: None)
    assert result["failed"] == []
    return [(notice["seat"], notice["reason"]) for notice in result["notices"]]


def test_each_notice_goes_once(empire, clock):
    with skirmish("war.db", deadline="4h") as game:
        assert (sent(), sent()) == ([("red", "move")], [])
        clock.wait(2.9)
        game.order("red", "sentry I1")
        assert sent() == []
        clock.wait(0.1)
        assert (sent(), sent()) == ([("red", "reminder")], [])
        game.host.deadline(extend="1h")
        assert sent() == []
        clock.wait(1)
        assert sent() == [("red", "reminder")]
        clock.wait(1)
        assert sent() == [("blue", "move")]
        game.host.seat("blue", "human")
        assert sent() == [("blue", "move")]
        game.host.finish(["red"])
        assert sent() == [("red", "over"), ("blue", "over")]
        game.host.say("Thank you")
        assert sent() == []


def test_an_idle_run_is_silent_and_writes_nothing(empire):
    skirmish("war.db", ["red:easy", "blue"]).close()
    assert empire("host", "tend", ".", "--notify", "echo Sent") == (0, "", "")
    before = Path("war.db").read_bytes()
    with closing(sqlite3.connect("war.db", isolation_level=None)) as player:
        player.execute("BEGIN IMMEDIATE")
        assert empire("host", "tend", ".", "--notify", "false") == (0, "", "")
    assert [path.read_bytes() for path in Path().iterdir()] == [before]
    assert sql("war.db", "PRAGMA user_version") == [(1,)]


def test_a_game_at_rest_is_not_folded_until_it_moves_on_or_its_time_comes(
    empire, clock, monkeypatch
):
    def folds():
        read = []
        with monkeypatch.context() as patch:
            patch.setattr(history, "read_start", lambda first: read.append(1) or read_start(first))
            sent()
        return bool(read)

    with skirmish("war.db", deadline="4h") as game:
        assert (folds(), folds()) == (True, False)
        for change in (lambda: game.say("red", "all", "Hello"), lambda: clock.wait(3)):
            change()
            assert (folds(), folds()) == (True, False)
        sql("war.db", "UPDATE notices SET occasion = 'a b' WHERE seat = ''")
        assert (folds(), folds()) == (True, False)


def test_a_notice_is_one_line_of_text_with_no_shell(empire, clock):
    name = '$(touch x) "; é\n.db'
    skirmish(name, deadline="1h").close()
    assert empire("host", "tend", name, "--notify", "tee $HOME;out").code == 0
    [line] = Path("$HOME;out").read_bytes().splitlines()
    due = "2027-01-15T09:00:00Z"
    assert orjson.loads(line) == {
        "game": name,
        "seat": "red",
        "turn": 1,
        "reason": "move",
        "due": due,
    }
    assert not Path("x").exists()


@pytest.mark.parametrize(
    ("notifier", "words"),
    [
        ("sh -c 'echo No such address >&2; exit 3'", "exit 3, No such address"),
        ("sh -c 'sleep 60 & wait'", "stopped after 0.2 s"),
        ("./absent", "no program"),
    ],
)
def test_a_failed_notice_is_reported_and_tried_again(empire, notifier, words):
    for name in ("a.db", "b.db"):
        skirmish(name, ["red:easy", "blue"]).close()
    reply = empire("host", "tend", ".", "--notify", notifier, "--notify-timeout", 0.2, "--json")
    assert (reply.code, reply.err.count(words), len(reply.json["changed"])) == (2, 2, 2)
    assert {each["code"] for each in reply.json["failed"]} == {"notice-failed"}
    assert sent() == [("blue", "move")] * 2


def test_a_run_that_overlaps_sends_nothing_twice_and_players_do_not_wait(empire):
    def notify(notice):
        inner.append(sent())
        game.order("france", "end")

    inner = []
    with Game.create("war.db", "diplomacy", ["england", "france", "italy"]) as game:
        assert [notice["seat"] for notice in tend(".", notify)["notices"]] == ["england", "italy"]
    assert inner == [[], []]


def test_one_bad_file_stops_no_other(empire, clock):
    for name in ("behind.db", "damaged.db", "later.db", "plain", "z.db"):
        clock.wait(10 if name == "behind.db" else 0)
        skirmish(name, ["red:easy", "blue"], deadline="1d").close()
        clock.wait(-10 if name == "behind.db" else 0)
    forge("damaged.db", 1, data="{}")
    sql("later.db", "PRAGMA user_version = 99")
    sql("other.sqlite", "CREATE TABLE members (name)")
    for name in ("notes.txt", "foreign.db"):
        Path(name).write_text("Dear Sir,\n")
    Path("folder.db").mkdir()
    os.mkfifo("pipe.db")
    Path("zz.db").symlink_to("z.db")
    result = tend([".", "z.db", "absent.db"], lambda _: None)
    assert {each["game"]: each["code"] for each in result["failed"]} == {
        "behind.db": "clock-behind",
        "damaged.db": "damaged-game",
        "foreign.db": "not-a-game",
        "later.db": "newer-game",
        "absent.db": "no-such-file",
    }
    assert result["skipped"] == ["notes.txt", "other.sqlite"]
    assert [notice["game"] for notice in result["notices"]] == ["behind.db", "plain", "z.db"]
    assert "`empire audit -g damaged.db`" in empire("host", "tend", ".").err
    listed = empire("games", "--json")
    assert (listed.code, len(listed.json)) == (0, 3)
    assert "not a game file: notes.txt" in listed.err
    assert empire("games", "absent.db").code == 2


def test_a_mailed_copy_notifies_only_its_owner(empire):
    with skirmish("red.db") as game:
        game.order("red", "end force")
        Game.receive_mail(game.send_mail("red")["text"], "blue.db")
    assert (sent("red.db"), sent("blue.db")) == ([], [("blue", "move")])


def test_games_lists_who_is_awaited_and_shows_a_seat_times_only_with_a_deadline(empire, clock):
    skirmish("timed.db", deadline="1d").close()
    skirmish("free.db").close()
    with skirmish("over.db") as game:
        game.host.finish(["blue"])
    clock.wait(3)
    assert empire("games").out.splitlines() == [
        "Game      Rules   Turn  Waiting for  Since   Deadline  Result",
        "free.db   deluxe     1  red          3h ago",
        "over.db   deluxe     1                                 blue wins (declared)",
        "timed.db  deluxe     1  red          3h ago  in 21h",
    ]
    assert empire("games", "--json").json == list_games()["games"]
    mine = empire("games", "--as", "RED", "--json").json
    assert [game["since"] for game in mine] == [None, "2027-01-15T08:00:00Z"]
    assert empire("games", "--as", "blue").out == "No game waits for blue.\n"


@pytest.mark.skipif(not shutil.which("jq"), reason="the page uses jq")
@pytest.mark.parametrize("program", ["mail", "apprise"])
def test_the_manuals_crontab_line_and_notifiers_work(empire, monkeypatch, program):
    page, home = ROOT / "docs/hosting.md", Path.cwd()
    script, last_line, _ = blocks(page, "sh")
    if program == "apprise":
        script = script.rsplit("\n", 2)[0] + "\n" + last_line
    for folder in ("bin", "games", ".local/bin"):
        Path(folder).mkdir(parents=True)
    recorder = '#!/bin/sh\nprintf "%s\\n" "$@" > ~/sent; cat >> ~/sent\n'
    for name, text in (("notify", script), (program, recorder)):
        Path("bin", name).write_text(text)
        Path("bin", name).chmod(0o755)
    Path(".local/bin/empire").symlink_to(shell("command -v empire").stdout.strip())
    Path("addresses.json").write_text('{"it\'s $(war).db/red": "ann@example.org"}')
    skirmish("games/it's $(war).db", deadline="1d").close()
    monkeypatch.setenv("HOME", str(home))
    [line] = blocks(page, "crontab")
    result = shell(f"PATH={shlex.quote(str(home / 'bin'))}:$PATH; {line.split(maxsplit=5)[5]}")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    lines = Path("sent").read_text().splitlines()
    assert {"Empire: it's $(war).db/red, turn 1", "ann@example.org"} < set(lines)
    assert any(each.startswith("It is your move. The deadline is 2") for each in lines)
