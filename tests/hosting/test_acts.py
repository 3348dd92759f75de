"""The host's acts, and how each meets the rest of the service."""

import shlex
from pathlib import Path

import orjson
import pytest

from empire import BadInput, EmpireError, Game, OrderRefused, tabulate
from empire._core import canonical
from empire.ruleset import REGISTRY

from ..games import awaited, open_up, small_game
from ..scenes import skirmish
from ..tampering import forge, sql


def told(items):
    return [item["act"] for item in items if item["kind"] == "host"]


def refused(code, call, *arguments):
    with pytest.raises(EmpireError) as refusal:
        call(*arguments)
    return refusal.value.code == code


@pytest.mark.parametrize("rules", REGISTRY)
def test_every_act_is_told_to_all_audited_and_kept_by_every_copy(empire, rules):
    acts = ["seat", "deadline", "extend", "pause", "lapses", "say", "export", "finish"]
    with open_up(small_game(rules, "empire.db"), 2) as game:
        first_players = game.players
        seats = [player["name"] for player in first_players]
        tabulate("tables.db", "empire.db")
        game.host.seat(seats[1], "EASY")
        game.host.deadline("1d", extend="1h", paused=True, lapses=3)
        game.host.say("<b>Time</b>, please")
        game.host.export(True)
        game.host.finish([seats[0]])
        outcome = {"winners": seats[:1], "reason": "declared"}
        for seat in [*seats, None, Game.PUBLIC]:
            assert told(game.news(seat)) == acts
            assert list(game.replay(seat))[-1]["view"]["outcome"] == outcome
        assert told(game.log(seats[0])) == told(game.audit()["host"]) == acts
        assert game.review(seats[1])["outcome"] == outcome
        assert game.view(seats[0], at=1)["players"] == first_players != game.players
        assert game.status(None)["players"][1]["kind"] == "easy"
        game.export("war.jsonl")
        with Game.import_from("war.jsonl", "back.db") as back, game.fork(None, at=2) as before:
            assert (back.status(None), back.hosting) == (game.status(None), game.hosting)
            assert "host" not in before.audit()
    assert tabulate("tables.db", "empire.db")["updated"] == 1
    assert sql("tables.db", "SELECT kind FROM seats WHERE number = 2") == [("easy",)]
    assert sql("tables.db", "SELECT reason FROM games") == [("declared",)]
    for line in ("status", "news", "log --unit A1", "map --svg x.svg", "review", "replay --html x"):
        assert empire(*line.split(), "--as", seats[0]).code == 0
    assert "<b>Time" not in Path("x").read_text()


def test_a_seat_goes_to_a_level_a_bot_and_back(empire):
    skirmish("empire.db").close()
    assert empire("host", "seat", "red", "easy", "--json").json["awaiting"] == ["blue"]
    assert empire("end", "force", "--json").json["awaiting"] == ["blue"]  # the only person now
    assert "already so" in empire("host", "seat", "red", "easy").out
    empire("-g", "empire.db", "host", "seat", "red", "bot")
    assert empire("end", "force", "--json").json["awaiting"] == ["red"]
    bot = shlex.join(["sh", "-c", """read -r _; echo '{"orders": ["end force"]}'"""])
    assert empire("ai", "--bot", f"red={bot}", "--json").json["played"] == 1
    empire("host", "--json", "seat", "red", "human")
    assert empire("end", "force", "--as", "blue", "--json").json["awaiting"] == ["red"]


def test_an_open_game_plays_no_seat_that_another_process_has_handed_back(tmp_path):
    with (
        skirmish(tmp_path / "w.db", ["red", "blue:easy"]) as game,
        Game.open(tmp_path / "w.db") as other,
    ):
        game.order("red", "end force")
        other.host.seat("blue", "human")
        assert (game.players[1]["kind"], game.play_ai()["played"]) == ("human", 0)


def test_a_stand_in_keeps_the_absent_players_draw_vote():
    with small_game("diplomacy") as game:
        game.order("italy", "draw")
        game.host.seat("italy", "standard")
        for _ in range(4):
            game.advance()
        assert game.view("france")["draw_offers"] == ["ITALY"]
        for player in game.players:
            if player["kind"] == "human":
                game.order(player["name"], "draw")
        game.advance()
        assert game.status(None)["outcome"]["reason"] == "draw"


def test_undo_and_redo_pass_over_an_act_and_stop_at_a_declared_result():
    with skirmish(undo="free") as game:
        game.order("red", "end force")
        game.host.seat("blue", "easy")
        game.undo("red")
        game.host.say("Again")
        game.redo("red")
        assert (awaited(game), game.players[1]["kind"]) == ("blue", "easy")
        game.host.finish([])
        assert refused("game-over", game.undo, "red")
        assert refused("game-over", game.host.finish, None)
        assert told(game.host.say("Thank you")["news"]) == ["say"]
        assert game.audit()["ok"]


def test_an_act_reaches_a_lone_person_whose_reply_did_not_show_it():
    with skirmish(players=["red", "blue:easy"]) as game:
        game.order("red", "end force")
        game.play_ai()
        game.host.say("Hello")
        assert told(game.news("red", unseen=True)) == ["say"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("seat green human", "unknown-seat"),
        ("seat red genius", "bad-player"),
        ("deadline", "usage"),
        ("deadline soon", "bad-option"),
        ("deadline 1d --lapses -1", "bad-option"),
        ("deadline --pause", "usage"),
        ("deadline off --extend 1h", "usage"),
        ("deadline 1d --pause --resume", "usage"),
        ("say ' '", "bad-message"),
        ("finish", "usage"),
        ("finish ,", "usage"),
        ("finish red --draw", "usage"),
        ("finish red green", "unknown-seat"),
        ("say hello --if-turn 2", None),
        ("finish red --if-turn 2", None),
        ("deadline off", None),
    ],
)
def test_a_bad_or_idle_act_changes_nothing(empire, line, code):
    skirmish("empire.db").close()
    before = Path("empire.db").read_bytes()
    reply = empire("host", *shlex.split(line), "--json")
    assert (reply.code, reply.json.get("error", {}).get("code")) == (2 if code else 0, code)
    assert Path("empire.db").read_bytes() == before


def test_a_seat_that_is_out_can_neither_win_nor_change_hands():
    with small_game("deluxe") as game:
        game.order("red", "resign")
        assert refused("seat-out", game.host.finish, ["red"])
        assert refused("seat-out", game.host.seat, "red", "easy")
        game.host.finish(None)
        assert game.status(None)["outcome"]["winners"] == ["blue", "green"]


@pytest.mark.parametrize(
    "act",
    [
        {},
        {"act": "crown"},
        {"act": ["say"]},
        {"act": "say", "message": 1},
        {"act": "say", "message": "Hi", "text": "blue resigns"},
        {"act": "seat", "player": "green", "to": "easy"},
        {"act": "seat", "player": "red", "to": "sh"},
        {"act": "deadline", "seconds": True},
        {"act": "extend", "seconds": -5},
        {"act": "pause"},
        {"act": "export", "allowed": "yes"},
        {"act": "finish", "winners": ["red", "red"]},
        {"act": "finish", "winners": 7},
    ],
)
def test_a_forged_act_fails_the_audit_and_is_never_obeyed(empire, act):
    with skirmish("empire.db") as game:
        game.host.say("Hello")
    forge("empire.db", 3, data=canonical(act))
    assert empire("audit", "--json").json["first_bad"] == 3
    assert empire("news", "--all", "--json").json["error"]["code"] == "damaged-game"


def test_press_is_held_to_in_play_and_in_the_audit(empire):
    with small_game("deluxe", "none.db", press="none") as game:
        assert refused("no-press", game.say, "red", "all", "Hello")
        assert game.host.say("Hello")["news"]
    with small_game("deluxe", "public.db", press="PUBLIC") as game:
        assert refused("no-press", game.say, "red", "blue", "Hello")
        assert game.say("red", "all", "Hello") == ["blue", "green"]
        with game.fork(None, at=1) as fork:
            assert fork.hosting["press"] == "public"
    forge("public.db", 3, data=canonical({"to": ["blue"], "text": "Hello"}))
    assert "no-press" in empire("audit", "-g", "public.db").err
    assert empire("new", "--press", "loud", "--json").json["error"]["code"] == "bad-option"


def test_a_game_by_mail_has_no_host(empire):
    with small_game("deluxe", "red.db", deadline="1d") as red:
        with pytest.raises(BadInput, match="deadline off"):
            red.send_mail("red")
        red.host.deadline("off")
        red.host.seat("green", "easy")
        red.order("red", "end force")
        Game.receive_mail(red.send_mail("red")["text"], "blue.db")
    with Game.open("blue.db") as blue, blue.fork("free.db") as free:
        with pytest.raises(OrderRefused, match="act as its host"):
            blue.host.finish(["blue"])
        free.host.finish(["blue"])
        text = free.send_mail("blue")["text"]
    assert refused("mail-diverged", Game.receive_mail, text, "red.db")
    assert Game.receive_mail(text, "afresh.db")["seat"] == "red"


def test_a_private_turn_file_makes_a_private_copy(empire):
    with skirmish("red.db") as game:
        game.send_mail("red", "turn.txt")
    Path("turn.txt").chmod(0o600)
    assert empire("mail", "receive", "turn.txt").code == 0
    assert Path("empire.db").stat().st_mode & 0o777 == 0o600


def test_a_remote_player_who_has_lost_the_seat_can_only_look(empire, monkeypatch):
    def ask(line):
        monkeypatch.setenv("SSH_ORIGINAL_COMMAND", line)
        return empire("remote", "-g", "empire.db", "--as", "red")

    skirmish("empire.db").close()
    empire("host", "seat", "red", "easy", "--no-ai")
    assert told(orjson.loads(ask("news --json").out)) == ["seat"]
    assert ask("help").code == 0
    for line in ("end force", "resign", "say --to blue Hi", "play", "undo"):
        assert "you can only look" in ask(line).err
    empire("host", "seat", "red", "human")
    assert ask("end force").code == 0
