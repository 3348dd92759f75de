"""Last years, turn limits, agreed results and their scores."""

import pytest

from empire import BadInput, Game, OrderRefused, Simulation
from empire._core import Dice
from empire.diplomacy.ruleset import RULESET, Diplomacy
from empire.play.playable import table_of
from empire.ruleset import Briefing

from ..games import POWERS
from ..tampering import sql
from .cases import scene

THREE = "F: A PAR | G: A MUN | I: A ROM", "F: PAR, BRE, MAR | G: MUN | I: ROM, NAP"
both_games = pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])


def outcome(game):
    return game.status(None)["outcome"]


def vote(game, **votes):
    for seat, order in votes.items():
        game.order(seat, order)
    game.advance()


def scores(game):
    table = game.status("france")["scores"].items()
    return {power[0]: tuple(score.values()) for power, score in table if score["draw_size"]}


def oust_germany(rules="diplomacy", **settings):
    units, centers = "F: A BUR, A RUH | G: A MUN", "F: PAR, BRE | G: MUN, BER"
    game = scene(units, centers, "F1901M", rules, **settings)
    game.order("france", "A BUR - MUN", "A RUH S A BUR - MUN")
    game.advance()
    return game


@pytest.mark.parametrize(
    ("settings", "reason"),
    [({"max_turns": 1}, "turn-limit"), ({"options": {"last_year": "1901"}}, "last-year")],
)
def test_the_last_retreats_are_played(settings, reason):
    with oust_germany(**settings) as game:
        view = game.view("germany")
        assert Simulation.imagine(view).view("germany") == view
        game.order("germany", "A MUN R KIE", "end")
        assert outcome(game) == {"winners": ["france"], "reason": reason}
        assert scores(game) == {"F": (50, 69.23), "G": (50, 30.77)}
        assert game.audit()["ok"]


def test_a_game_of_version_1_still_ends_before_them(monkeypatch):
    monkeypatch.setattr(Diplomacy, "version_for", lambda self, setup: 1)
    with oust_germany(max_turns=1) as game:
        assert outcome(game) == {"winners": ["france", "germany"], "reason": "turn-limit"}


def test_the_last_year_of_1958_has_its_winter():
    with scene(*THREE, "F1901M", "calhamer", options={"last_year": 1901}) as game:
        game.advance()
        game.order("italy", "A ROM B")
        game.advance()
        assert outcome(game) == {"winners": ["italy"], "reason": "last-year"}


@pytest.mark.parametrize("year", ["1900", "soon", "0", "19070", "-1", ""])
def test_a_last_year_must_be_one_that_comes(year):
    with pytest.raises(BadInput, match="last_year"):
        Game.create(None, "diplomacy", options={"last_year": year})


@both_games
def test_a_draw_among_some_needs_the_same_vote_from_all(rules):
    with scene(*THREE, rules=rules) as game:
        vote(game, france="draw with italy", italy="draw france, italy", germany="draw")
        assert outcome(game) is None
        view = game.view("germany")
        assert view["proposals"] == {power: ["FRANCE", "ITALY"] for power in ("FRANCE", "ITALY")}
        game.order("germany", "draw among italy and france")
        assert game.view("france")["proposals"] == view["proposals"]
        assert Simulation.imagine(game.view("germany")).view("germany") == game.view("germany")
        game.advance()
        assert outcome(game) == {"winners": ["france", "italy"], "reason": "draw"}
        assert scores(game).keys() == {"F", "I"}
        assert game.audit()["ok"]


def test_a_concession_needs_no_vote_from_the_winner():
    with scene(*THREE) as game:
        vote(game, france="concede germany")
        assert outcome(game) is None
        vote(game, italy="concede to Germany")
        assert outcome(game) == {"winners": ["germany"], "reason": "concession"}
        assert scores(game) == {"G": (100, 100)}


def test_a_vote_lapses_with_a_power_that_it_names():
    with scene(*THREE) as game:
        vote(game, france="draw france italy", germany="draw france italy", italy="resign")
        assert (outcome(game), game.view("france")["draw_offers"]) == (None, [])
        with pytest.raises(OrderRefused, match="Italy is out"):
            game.order("france", "concede italy")


@pytest.mark.parametrize(
    "order", ["draw france", "draw narnia italy", "concede", "concede fra ita"]
)
def test_a_vote_must_name_powers_that_make_sense(order):
    with scene(*THREE) as game, pytest.raises(OrderRefused) as caught:
        game.order("france", order)
    assert caught.value.code == "bad-syntax"


def test_a_stand_in_keeps_a_concession():
    with scene(*THREE) as game:
        game.order("france", "concede italy")
        for _ in range(3):
            game.stand_in("france", "easy")
            game.advance()
        assert game.view("germany")["proposals"] == {"FRANCE": ["ITALY"]}


@pytest.mark.parametrize(("among", "backs"), [("germany italy", True), ("germany france", False)])
def test_a_computer_backs_a_draw_only_if_it_shares_it(among, backs):
    with scene(*THREE) as game:
        vote(game, germany=f"draw {among}")
        knowledge = table_of(game).now().knowledge(POWERS.index("italy"))
        stuck = Briefing("easy", [], {"record": 9, "since": 1890}, Dice(b"", ""))
        steps = RULESET.computer(knowledge, stuck)
        votes = [RULESET.phrase(step) for step in steps if step.kind == "draw"]
    assert votes == [f"draw {among}" if backs else "draw"]


def test_the_table_is_told_what_is_offered_and_scored(empire):
    empire("new", "--rules", "diplomacy", *(word for seat in POWERS for word in ("-p", seat)))
    empire("draw", "france", "russia", "--as", "italy")
    empire("advance")
    assert (
        "`empire draw france russia --as france` agrees" in empire("status", "--as", "france").out
    )
    empire("order", "--all", *(f"{seat}: draw france russia" for seat in POWERS), "end")
    assert "Russia  50.00      64.00" in empire("status", "--all").out
    assert "France: 50.00 by draw size, 36.00" in empire("news", "--public").out


@pytest.mark.parametrize(
    ("settings", "order", "format"),
    [
        ({}, "draw", 1),
        ({"options": {"via": "convoy", "last_year": "none"}}, f"draw {' '.join(POWERS)}", 1),
        ({}, "draw with italy", 2),
        ({}, "concede italy", 2),
        ({"max_turns": 9}, "end", 2),
        ({"options": {"last_year": 1907}}, "end", 2),
        ({"options": {"via": "land"}}, "end", 2),
    ],
)
def test_only_what_is_new_raises_the_format(tmp_path, settings, order, format):
    with Game.create(tmp_path / "war.db", "diplomacy", POWERS, **settings) as game:
        game.order("france", order)
    assert sql(tmp_path / "war.db", "PRAGMA user_version") == [(format,)]
