"""Two games that differ only in others' sealed orders and private messages look alike to a seat."""

import shutil
from pathlib import Path

import pytest

from empire import Game
from empire.diplomacy.ruleset import Diplomacy
from empire.diplomacy.view import seat_view
from empire.play import computers, messages, views
from empire_cli.app import COMMANDS, order_forms

from ..bare import reached
from ..test_twin_worlds import FOR_THE_HOLDER, TESTED_ELSEWHERE

NOT_A_SEATS = {"new", "rules", "advance", *FOR_THE_HOLDER, *TESTED_ELSEWHERE}

LOOKS = ["status", "map", "units", "cities", "news", "view", "legal", "log", "replay", "odds a b"]
LOOKS += ["news --at 1", "view --at S1901M", "hint", "review", "games", "receipt"]
ACTS = [
    *(
        "order par-bur bre-eng",
        "move par pic",
        "hold par",
        "support bre par pic",
        "retreat par gas",
    ),
    *("convoy bre par lon", "build a par", "disband par", "waive", "board par", "land par"),
    *("capital mar", "undo", "undo", "redo", "cancel par", "draw", "say --to germany hello"),
    *("say --to austria peace", "say --to all truce"),
    *("concede germany", "draw france england", "order --file letter.txt"),
    *("end", "undo", "undo", "ai --level standard --no-ai", "ai", "resign"),
]

# What Germany and England do meanwhile, one after each of France's commands.
SECRETS = [
    lambda game: game.order("germany", "A BER - SIL"),
    lambda game: game.say("germany", ["england"], "Attack Brest"),
    lambda game: game.order("england", "F LON - ENG", "draw"),
    lambda game: game.order("germany", "concede england"),
    lambda game: game.undo("germany"),
    lambda game: game.redo("germany"),
]


def transcript(empire, rules, secrets):
    shutil.rmtree("world", ignore_errors=True)
    Path("world").mkdir()
    Path("letter.txt").write_text("Dear all,\nSpring 1901\n1. A Par - Gas, F Bre H\nF Bre - Mid")
    players = ["england", "france", "germany", "austria:easy"]
    Game.create("world/game.db", rules, players, seed="twins").close()
    replies = []
    for number, act in enumerate(ACTS):
        if secrets:
            with Game.open("world/game.db") as game:
                secrets[number % len(secrets)](game)
        looks = LOOKS if number in (1, 4, len(ACTS) - 1) else []
        lines = [f"{act} --json" if number % 2 else act, *looks, *(f"{x} --json" for x in looks)]
        replies += [
            (line, empire(*line.split(), "--as", "france", "-g", "world/game.db")) for line in lines
        ]
    return replies


def test_every_command_of_a_seat_is_tried():
    ours = {form.verb for form in order_forms() if form in Diplomacy.orders} | {"board", "land"}
    commands = {name for panel in COMMANDS.values() for name in panel} - NOT_A_SEATS
    assert commands | ours <= {line.split()[0] for line in LOOKS + ACTS}


@pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
def test_no_output_depends_on_what_others_keep_secret(empire, rules):
    quiet = transcript(empire, rules, [])
    assert transcript(empire, rules, SECRETS) == quiet
    assert {reply.code for _, reply in quiet} == {0, 1}


def leak_orders(monkeypatch):
    def knowledge(self, state, seat):
        self.busy = sum(bool(power.orders) for power in state.powers)
        return honest(self, state, seat)

    honest = Diplomacy.knowledge
    monkeypatch.setattr(Diplomacy, "knowledge", knowledge)
    monkeypatch.setattr(Diplomacy, "view", lambda self, seat: seat_view(seat) | {"n": self.busy})


def leak_messages(monkeypatch):
    def addressed_to(seat, reports):
        return [fields for to, fields in reports if to in (seat, -1) or "message" in fields]

    monkeypatch.setattr(views, "addressed_to", addressed_to)


@pytest.mark.parametrize("plant", [leak_orders, leak_messages])
def test_a_planted_leak_is_caught(empire, monkeypatch, plant):
    plant(monkeypatch)
    assert transcript(empire, "diplomacy", SECRETS) != transcript(empire, "diplomacy", [])


def masters_doings(rules, secrets):
    """All that three masters write and order in a year, and the hints that Italy is given.

    Germany and England give the same orders in the end, but only once the masters have played.
    """
    masters, hints = ["france", "austria", "russia"], []
    players = ["england", "germany", "italy", "turkey", *(f"{name}:master" for name in masters)]
    with Game.create(None, rules, players, seed="twins") as game:
        game.say("italy", ["france"], "keep out of Piedmont?")
        game.say("england", ["france"], "ally against Germany?")
        for _ in range(2):
            for secret in secrets:
                secret(game)
            hints.append(game.hint("italy"))
            game.play_ai()
            game.say("germany", ["france"], "peace?")
            game.play_ai()
            for seat in ("england", "germany"):
                game.order(seat, "cancel", "draw no")
            game.advance()
        return hints, [item for name in masters for item in game.log(name)]


PLOT = [
    *SECRETS,
    lambda game: game.order("germany", "F KIE - HOL"),
    lambda game: game.say("germany", ["england"], "ally against France?"),
    lambda game: game.say("england", ["germany"], "yes"),
]


@pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
def test_the_masters_orders_answers_offers_and_hints_owe_nothing_to_secrets(rules):
    _, log = quiet = masters_doings(rules, [])
    assert masters_doings(rules, PLOT) == quiet
    said = [item["message"] for item in log if item["kind"] == "message"]
    assert any(text.startswith(("Agreed", "Declined")) for text in said)
    assert any(text.endswith("Say yes to agree.") for text in said)


def test_a_master_whose_dice_hang_on_others_messages_is_caught(monkeypatch):
    def leaky(play, seat, level):
        return computers.brief(play, seat, level, play.state.dice(str(len(play.recent_press()))))

    monkeypatch.setattr(computers, "_own_briefing", leaky)
    assert masters_doings("diplomacy", PLOT) != masters_doings("diplomacy", [])


def test_a_message_reaches_its_addressees_as_plain_text(empire):
    empire("new", "--rules", "diplomacy", "-p", "france", "-p", "italy", "-p", "russia")
    empire("say", "--as", "france", "--to", "italy,Turkey", "Piedmont \x1b[2J?")
    assert empire("say", "--as", "italy", "--to", "all", "x" * (messages.MAX_MESSAGE + 1)).code == 2
    for seat in ("france", "italy", "turkey"):
        assert "france to italy, turkey: Piedmont \\x1b[2J?" in empire("news", "--as", seat).out
    assert empire("news", "--as", "russia", "--json").json == []


@pytest.mark.parametrize("layer", ["known", "orders", "ai", "deals"])
def test_what_serves_a_seat_cannot_import_the_truth(layer):
    assert reached("diplomacy", layer) <= {"known", "orders", "ai", "world", layer}
