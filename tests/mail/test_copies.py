"""Play by mail: copies that stay as one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from empire import Game, OrderRefused
from empire.ruleset import REGISTRY
from empire.store import log
from empire.together import turn_file

from ..games import SMALL, small_game
from ..scenes import skirmish
from ..tampering import forge, sql
from .post import first_seq, head, play_and_send, posted, refusal


@pytest.mark.parametrize("rules", REGISTRY)
def test_two_folders_play_a_whole_game(empire, monkeypatch, tmp_path, rules):
    seats = SMALL.get(rules, {}).get("players", ["red", "blue", "green"])
    people = [seats[0], seats[2]]
    players = [seat if seat in people else f"{seat}:standard" for seat in seats]
    for seat in people:
        Path(seat).mkdir()
    limit = None if rules == "deluxe" else 12
    small_game(rules, f"{people[0]}/empire.db", players=players, undo=None, max_turns=limit).close()

    def run(seat, *line):
        monkeypatch.chdir(tmp_path / seat)
        reply = empire(*line, "--json")
        assert reply.code == 0, reply.err
        return reply.json

    (seat, other), files, outcome = people, 0, None
    while outcome is None:
        with Game.open(tmp_path / seat / "empire.db") as game:
            while [name for name in game.status(None)["awaiting"] if name in people][:1] == [seat]:
                game.say(seat, [other], f"Letter {files}")
                game.stand_in(seat, "expert" if seat == people[0] else "easy")
                if game.status(None)["awaiting"] != [other]:
                    game.play_ai()
        sent = run(seat, "mail", "send", "--as", seat, "turn.txt")
        (tmp_path / other / "in.txt").write_bytes(posted(Path("turn.txt").read_text()).encode())
        received = run(other, "mail", "receive", "in.txt")
        assert (received["head"], received["seat"]) == (sent["head"], other)
        assert sent["to"] == (None if received["outcome"] else other)
        seat, other, files, outcome = other, seat, files + 1, received["outcome"]
    assert files > 10
    assert run(seat, "audit")["head"] == run(other, "audit")["head"] == sent["head"]
    assert "Letter 1" in str(run(people[0], "log", "--as", people[0]))


def test_a_later_file_holds_only_what_is_new(opening, reply):
    assert (first_seq(opening), first_seq(reply)) == (1, 5)
    assert len(reply) < 700
    assert reply.isascii()


def test_receiving_twice_or_late_changes_nothing(empire, opening, reply):
    assert Game.receive_mail(reply, "red.db")["events"] == 3
    for path in map(Path, ("red.db", "blue.db")):
        before = path.read_bytes()
        for text in (reply, opening):
            answer = empire("mail", "receive", "-", "-g", path, stdin=text.encode())
            assert (answer.code, answer.out[:11]) == (0, "Nothing new")
        assert path.read_bytes() == before


def test_a_lost_file_can_be_sent_again(empire, opening):
    assert empire("mail", "send", "-", "--as", "red", "-g", "red.db") == (0, opening, "")


def test_a_reply_may_quote_earlier_turns_even_in_part(opening, reply):
    cut = opening[: len(opening) // 2]
    assert refusal(reply[:200] + posted(opening), "red.db").code == "bad-file"
    assert Game.receive_mail(reply + posted(opening + posted(cut)), "red.db")["sender"] == "blue"
    assert head("red.db") == head("blue.db")


def test_a_file_from_another_game_is_refused(opening):
    with small_game("deluxe") as other:
        assert refusal(other.send_mail("red")["text"], "red.db").code == "mail-other-game"


def test_a_file_out_of_order_is_refused_until_the_earlier_one_comes(empire):
    small_game("deluxe", "red.db").close()
    first = play_and_send("red.db", "red")
    for seat in ("blue", "green"):
        Game.receive_mail(first, f"{seat}.db", seat)
    Path("backup.db").write_bytes(Path("red.db").read_bytes())
    files = []
    for seat, to in [("blue", "green"), ("green", "red"), ("red", "blue"), ("blue", "green")]:
        files.append(play_and_send(f"{seat}.db", seat))
        Game.receive_mail(files[-1], f"{to}.db")
    assert refusal(files[-1], "backup.db").code == "mail-out-of-order"
    assert "there is no new.db" in refusal(files[-1], "new.db").message
    Game.receive_mail(files[0], "backup.db")
    assert Game.receive_mail(files[1], "backup.db")["events"] > 0


def test_rewritten_history_is_refused(opening, reply):
    Game.receive_mail(reply, "red.db")
    forge("blue.db", 5, data='{"steps":["s"],"unit":"I2"}')
    with Game.open("blue.db") as game:
        assert refusal(game.send_mail("blue")["text"], "red.db").code == "mail-diverged"
    forge("blue.db", 3, data='{"steps":["n"],"unit":"I1"}')  # before the file begins
    with Game.open("blue.db") as game:
        assert refusal(game.send_mail("blue")["text"], "red.db").code == "mail-diverged"


def rehashed(text, index, **fields):
    """A file with one event changed, as a careful cheat would make it."""
    [turn] = turn_file.read_message(text).turns
    turn.events[index] = turn.events[index]._replace(**fields)
    hash = turn.after
    for number, event in enumerate(turn.events):
        hash = turn_file.link(hash, *event[:5])
        turn.events[number] = event._replace(hash=hash)
    return turn_file.write_turn(
        turn._replace(game=turn.game if turn.after else turn.events[0].hash)
    )


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"data": '{"steps":["n","n"],"unit":"I2"}'}, "event 5: an order breaks the rules"),
        ({"seat": "red"}, "event 5: an order breaks the rules (not-your-turn)"),
        ({"data": "[]"}, "event 5: an order is malformed"),
        ({"kind": "undo", "data": '{"events":[[3,4]]}'}, "event 5: the undo"),
        ({"data": '{"steps":["s"],"unit":"I2"}'}, "event 7: the state does not match"),
    ],
)
def test_an_illegal_order_is_refused(reply, fields, fault):
    error = refusal(rehashed(reply, 0, **fields), "red.db")
    assert (error.code, fault in error.message) == ("audit-failed", True), error


def test_a_first_file_is_audited_too(opening):
    for index in (0, 2):
        assert refusal(rehashed(opening, index, data="{}"), "blue.db").code == "audit-failed"


def test_orders_given_for_the_receiver_are_refused(reply):
    with Game.open("blue.db") as game, game.fork("free.db") as fork:
        fork.order("red", "resign")
        assert "orders for red" in refusal(fork.send_mail("blue")["text"], "red.db").message


WRITES = ["end", "say --to all Hello", "undo", "redo", "ai --level easy", "resign"]


@pytest.mark.parametrize("line", WRITES)
def test_only_the_awaited_seat_writes_and_only_to_its_own_copy(empire, opening, line):
    Game.receive_mail(opening, "blue.db")
    for path, seat in [("red.db", "red"), ("red.db", "blue"), ("blue.db", "red")]:
        answer = empire(*line.split(), "--as", seat, "-g", path)
        # A stand-in for a seat that is not awaited has nothing to do, in any game.
        assert answer.code == 1 or (line[:2], seat) == ("ai", "red")
        assert head(path) == head("blue.db") == head("red.db")
    assert empire("advance", "-g", "red.db", "--json").json["error"]["code"] == "mailed-copy"
    assert empire(*line.split(), "--as", "red", "-g", "red.db", "--if-turn", 9).code == 0
    assert empire("say", "--to", "all", "Hello", "--as", "blue", "-g", "blue.db").code == 0


def test_sealed_orders_are_given_in_seat_order(empire):
    with Game.create("a.db", "diplomacy", ["england", "france"]) as game:
        sent = game.send_mail("france")
        assert (sent["to"], game.status(None)["awaiting"]) == ("england", ["england", "france"])
        for seat in ("france", "germany"):
            with pytest.raises(OrderRefused, match="england's move"):
                game.order(seat, "draw")


def test_free_undo_stops_at_the_start_of_the_turn(reply):
    Game.receive_mail(reply, "red.db")
    with Game.open("red.db") as game:
        game.order("red", "sentry I1")
        assert game.undo("red")["orders"] == ["sentry I1"]
        with pytest.raises(OrderRefused, match="ended the turn"):
            game.undo("red")
    Game.receive_mail(play_and_send("red.db", "red"), "blue.db")
    assert head("red.db") == head("blue.db")


@pytest.mark.parametrize("to_everyone", [False, True])
def test_with_four_people_a_file_holds_all_that_its_receiver_lacks(empire, to_everyone):
    seats = ["ann", "bob", "cy", "di"]
    small_game("deluxe", "ann.db", players=seats, max_turns=6).close()
    seat, starts = "ann", []
    while seat:
        with Game.open(f"{seat}.db") as game:
            game.order(seat, "resign" if (seat, game.status(None)["turn"]) == ("cy", 2) else "end")
            sent = game.send_mail(seat)
        starts.append(first_seq(sent["text"]))
        everyone = sent["to"] is None or (to_everyone and len(starts) < 10)
        for other in set(seats) - {seat} if everyone else [sent["to"]]:
            Game.receive_mail(sent["text"], f"{other}.db")
        seat = sent["to"]
    assert len({head(f"{seat}.db") for seat in seats}) == 1
    # Cy's leaving does not make the files grow, but the last one serves Cy too.
    assert starts[:3] == [1, 1, 1]
    assert starts[-2] > starts[-3] > starts[-1] > 1


def test_a_copy_that_knows_its_seat_cannot_play_the_awaited_one(empire):
    small_game("deluxe", "red.db").close()
    text = play_and_send("red.db", "red")
    assert refusal(text, "green.db", "red").code == "mailed-copy"
    assert refusal(text, "green.db", "pink").code == "bad-player"
    assert Game.receive_mail(text, "green.db", "GREEN")["seat"] == "green"
    assert "--as green" in empire("end", "--as", "blue", "-g", "green.db").err


def test_a_lost_copy_is_made_again_from_an_export(opening, reply):
    Game.receive_mail(reply, "red.db")
    text = play_and_send("red.db", "red")
    with Game.open("red.db") as game:
        game.export("war.jsonl")
    Game.import_from("war.jsonl", "again.db").close()
    assert Game.receive_mail(text, "again.db")["seat"] == "blue"
    Game.receive_mail(play_and_send("again.db", "blue"), "red.db")
    assert head("again.db") == head("red.db")


def test_receiving_reads_only_the_tail_of_a_long_game(empire, monkeypatch):
    with skirmish() as game:
        for seat in ("red", "blue") * 700:
            game.order(seat, "end force")
        game.fork("red.db").close()
    Game.receive_mail(play_and_send("red.db", "red"), "blue.db")
    text, read, events = play_and_send("blue.db", "blue"), [], log.Log._events
    monkeypatch.setattr(
        log.Log, "_events", lambda *query: read.extend(rows := events(*query)) or rows
    )
    assert Game.receive_mail(text, "red.db")["events"] == 2
    assert len(read) < 500 < 2000 < len(sql("red.db", "SELECT seq FROM events"))


@pytest.mark.parametrize(
    ("players", "seat", "words"),
    [
        (["red", "blue"], "blue", "--as names the sender"),
        (["red", "blue:easy"], "red", "needs two people"),
        (["red", "blue:easy", "green"], "blue", "No person plays"),
        (["red", "blue:bot", "green"], "red", "The bot blue is awaited"),
    ],
)
def test_a_send_that_would_strand_the_game_is_refused(empire, players, seat, words):
    with small_game("deluxe", "empire.db", players=players) as game:
        game.order("red", "end")
    before = Path("empire.db").read_bytes()
    assert words in empire("mail", "send", "--as", seat, "turn.txt").err
    assert [file.read_bytes() for file in Path().iterdir()] == [before]


def test_send_replaces_only_a_turn_that_the_copy_holds(empire, opening, reply):
    for text, code in [(reply, 2), (posted(opening), 2), ("Notes", 2), (opening, 0)]:
        Path("turn.txt").write_bytes(text.encode())
        assert empire("mail", "send", "--as", "red", "-g", "red.db", "turn.txt").code == code
        assert Path("turn.txt").read_bytes() == text.encode()


def test_a_marker_that_is_a_program_is_refused(opening):
    with closing(sqlite3.connect("red.db")) as db:
        db.executescript("DROP TABLE mail; CREATE VIEW mail AS SELECT 1")
    assert refusal(opening, "red.db").code == "bad-file"


def test_a_free_undo_of_the_receivers_turn_is_refused(reply):
    Game.receive_mail(reply, "red.db")
    Game.receive_mail(play_and_send("red.db", "red"), "blue.db")
    with Game.open("blue.db") as game, game.fork("free.db") as fork:
        fork.undo("blue")
        fork.order("blue", "end")
        assert "undo-unfair" in refusal(fork.send_mail("blue")["text"], "red.db").message


def test_an_order_that_no_export_could_carry_is_refused(reply):
    spaced = rehashed(reply, 0, data='{"steps": ["n"], "unit": "I2"}')
    assert refusal(spaced, "red.db").code == "bad-file"


def test_mail_at_another_turn_does_nothing(reply):
    before = head("red.db")
    assert Game.receive_mail(reply, "red.db", if_turn=2)["events"] == 0
    assert head("red.db") == before
    assert Game.receive_mail(reply, "red.db", if_turn=1)["events"] > 0
    with Game.open("red.db") as game:
        assert game.mail_seat == "red"
        assert game.send_mail("red", "turn.txt", if_turn=1)["text"] == ""
        assert not Path("turn.txt").exists()
        assert game.send_mail("red", "turn.txt", if_turn=2)["text"] == Path("turn.txt").read_text()


def test_a_turn_file_in_place_of_a_game_is_recognised(empire, opening):
    Path("turn.txt").write_text(opening)
    assert "`empire mail receive`" in empire("import", "turn.txt").err


def test_a_copy_knows_whose_it_is(empire, reply):
    Path("turn.txt").write_text(reply)
    assert "Nothing done" in empire("mail", "receive", "turn.txt", "-gred.db", "--if-turn=2").out
    empire("mail", "receive", "turn.txt", "-gred.db", "--if-turn=1")
    assert empire("view", "-gred.db", "--json").json["seat"] == "red"
    assert empire("view", "-gblue.db", "--json").json["seat"] == "blue"
    assert "`empire mail send FILE -g red.db`" in empire("end", "-gred.db").out
    send = ["mail", "send", "next.txt", "-gred.db", "--json"]
    assert empire(*send, "--if-turn=1").json["file"] is None
    assert empire(*send, "--if-turn=2").json["to"] == "blue"
