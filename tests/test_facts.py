"""`Ruleset.facts` counts each thing once, and a fight's `chance` gives nothing away."""

from collections import Counter

import pytest

from empire import Game
from empire._core import EVERYONE
from empire.facts import Build, Capture, Fight, Loss
from empire.ruleset import REGISTRY, Ruleset, find_ruleset
from empire.store.retelling import retell

from .deluxe.drawn import drawn, fought, told
from .games import SMALL


def reports_in(game):
    history = game._table.fixed_history()
    return [each for _, _, reports in retell(history, 2) for each in reports]


def facts_of(game, kind, seat=None):
    seats = tuple(player["name"] for player in game.players)
    reports = [r for r in reports_in(game) if seat is None or r[0] in (seats.index(seat), EVERYONE)]
    return [fact for fact in find_ruleset(game.rules).facts(seats, reports) if type(fact) is kind]


def played(rules, turns):
    small = SMALL.get(rules, {})
    players = [f"{name}:standard" for name in small.get("players", ["red", "blue"])]
    game = Game.create(None, rules, players, "facts", small.get("options"))
    game.play_ai(turns)
    return game


@pytest.fixture(scope="module")
def war():
    return played("deluxe", 150)


def test_losses_are_those_that_the_state_counts(war):
    losses = Counter((loss.seat, loss.type) for loss in facts_of(war, Loss))
    reports = war.status(None)["reports"]
    counted = {(seat, type): n for seat in reports for type, n in reports[seat]["losses"].items()}
    assert losses == +Counter(counted)
    assert losses.total() > 30


def test_a_seat_knows_the_fights_that_it_was_in(war):
    fights = facts_of(war, Fight)
    for seat in ("red", "blue", "green"):
        own = [fight for fight in fights if seat in (fight.attacker, fight.defender)]
        known = facts_of(war, Fight, seat)
        assert [(f.turn, f.at, f.attacker, f.won) for f in known] == [
            (f.turn, f.at, f.attacker, f.won) for f in own
        ]
        for seen, true in zip(known, own, strict=True):
            assert true.exact
            assert not seen.exact or seen.chance == pytest.approx(true.chance)


def test_fights_are_won_as_often_as_their_chances_say(war):
    fights = facts_of(war, Fight)
    spread = sum(fight.chance * (1 - fight.chance) for fight in fights) ** 0.5
    assert abs(sum(fight.won - fight.chance for fight in fights)) < 3 * spread < len(fights) / 4


@pytest.mark.parametrize("rules", sorted(REGISTRY.keys() - {"deluxe"}))
def test_every_game_has_facts(rules):
    game = played(rules, 300 if rules == "drake" else 30)
    assert all(facts_of(game, kind) for kind in (Fight, Capture, Loss, Build))
    assert all(fight.attacker != fight.defender for fight in facts_of(game, Fight))
    assert type(find_ruleset(rules)).tally is Ruleset.tally


@pytest.mark.parametrize("drawing", ["A &a .", "I * .", "I o .", "D b ~"])
def test_the_news_gives_the_chance_that_odds_gave(drawing):
    game, unit = drawn(drawing), drawing[0] + "1"
    chance = game.odds("red", unit, "e")["chance"]
    (item,) = [each for each in game.order("red", f"move {unit} e")["news"] if "chance" in each]
    assert (item["chance"], item["exact"]) == (chance, True)
    defence = [each["chance"] for each in game.log("blue") if "chance" in each]
    assert defence == ([] if "*" in drawing else [pytest.approx(1 - chance)])


@pytest.mark.parametrize(
    ("drawing", "hidden", "kind", "seat", "options"),
    [
        ("T s ~", "s1", "attacked", "red", {}),
        ("S t ~", "S1", "defended", "blue", {}),
        ("A oa .", "a1", "attacked", "red", {"garrison_defends": "on"}),
        ("OA a .", "A1", "defended", "blue", {}),
        ("TA o .", "A1", "city-held", "blue", {}),
    ],
)
def test_the_chance_does_not_tell_of_unseen_damage(drawing, hidden, kind, seat, options):
    order = f"move {[letter for letter in drawing if letter.isupper()][-1]}1 e"
    until = {"kind": "repulsed"} if kind == "city-held" else {"exact": kind == "defended"}
    games = [
        fought(drawing, order, until=until, hits=h, options=options) for h in ({}, {hidden: 1})
    ]
    whole, damaged = (told(game, kind, seat)[0] for game in games)
    assert (damaged["chance"], damaged["exact"]) == (whole["chance"], False)
    assert len({facts_of(game, Fight)[0].chance for game in games}) == 2
    assert all(item["kind"] != "odds" for item in games[1].news(None))


def test_passengers_are_lost_to_the_seat_that_sank_their_ship():
    game = fought("B tia ~", "move B1 e", until={"won": True})
    assert [(loss.unit, loss.cause, loss.by) for loss in facts_of(game, Loss)] == [
        ("T1", "fight", "red"),
        ("I1", "aboard", "red"),
        ("A1", "aboard", "red"),
    ]
