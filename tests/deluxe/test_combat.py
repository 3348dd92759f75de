"""Fights, ratings, targets and damage: rulings 4 to 6 and 12, and the table's footnotes."""

from fractions import Fraction
from functools import cache
from math import sqrt

import pytest

from .drawn import (
    LOST,
    WON,
    chance,
    contacts,
    drawn,
    fought,
    pass_turns,
    refusal,
    told,
    unit,
    units,
)


@cache
def duel(attack, defence, hits, shot, enemy_hits, enemy_shot):
    """The attacker's chance, round by round, to check the closed form that the rules use."""
    if hits <= 0 or enemy_hits <= 0:
        return Fraction(hits > 0)
    lands = Fraction(attack, attack + defence)
    after_hit = duel(attack, defence, hits, shot, enemy_hits - shot, enemy_shot)
    after_miss = duel(attack, defence, hits - enemy_shot, shot, enemy_hits, enemy_shot)
    return lands * after_hit + (1 - lands) * after_miss


def odds_east(drawing, **settings):
    return Fraction(chance(drawn(drawing, **settings), f"{drawing[0]}1", "e"))


@pytest.mark.parametrize(
    ("drawing", "expected"), [("I i .", "1/2"), ("I a .", "1/4"), ("A i .", "3/4")]
)
def test_the_chances_between_troops(drawing, expected):
    assert odds_east(drawing) == Fraction(expected)


# Attack and defence; the attacker's hits and shot; the defender's hits and shot.
RATINGS = {
    "note 1: infantry bombarded": ("R i .", (2, 1, 8, 2, 1, 1)),
    "note 3: armor bombarded": ("B a .", (2, 1, 12, 3, 2, 1)),
    "armor bombarded is no better than infantry": ("R a .", (2, 1, 8, 2, 1, 1)),
    "armor bombed is no better than infantry": ("M a .", (2, 2, 1, 2, 1, 1)),
    "airbase bombarded": ("R h .", (2, 1, 8, 2, 1, 1)),
    "note 5: bomber on fighter": ("M f .", (1, 2, 1, 2, 1, 1)),
    "note 5: fighter on bomber": ("F m .", (2, 1, 1, 1, 1, 2)),
    "bomber on bomber": ("M m .", (2, 2, 1, 2, 1, 2)),
    "note 6: destroyer on aircraft": ("D ~f .", (1, 2, 3, 1, 1, 1)),
    "note 7: submarine on aircraft": ("S ~m I", (1, 2, 2, 3, 1, 2)),
    "note 8: cruiser on aircraft": ("R f .", (1, 2, 8, 2, 1, 1)),
    "note 9: battleship on aircraft": ("B ~m .", (1, 2, 12, 3, 1, 2)),
    "ships defend against aircraft in full": ("F d .", (2, 2, 1, 1, 3, 1)),
    "transport attacks": ("T d .", (1, 2, 3, 1, 3, 1)),
    "transport defends": ("D t .", (2, 1, 3, 1, 3, 1)),
    "submarine attacks": ("S b .", (2, 2, 2, 3, 12, 3)),
    "submarine defends": ("D s .", (2, 1, 3, 1, 2, 3)),
    "carrier attacks": ("C r .", (1, 2, 8, 1, 8, 2)),
    "carrier defends": ("B c .", (2, 2, 12, 3, 8, 1)),
    "river": ("A =i .", (2, 4, 2, 1, 1, 1)),
    "forest": ("A &a .", (2, 4, 2, 1, 2, 1)),
    "mountain": ("F ^i .", (2, 4, 1, 1, 1, 1)),
    "cover for an airbase": ("M &h .", (2, 4, 1, 2, 1, 1)),
    "rough is no cover": ("A :i .", (2, 2, 2, 1, 1, 1)),
    "no river against infantry": ("I =i .", (2, 2, 1, 1, 1, 1)),
    "no forest against infantry": ("I &a .", (2, 2, 1, 1, 2, 1)),
    "no mountain against infantry": ("I ^i .", (2, 2, 1, 1, 1, 1)),
    "no cover for aircraft": ("A &f .", (2, 2, 2, 1, 1, 1)),
    "cover and bombardment cancel": ("R &i .", (2, 2, 8, 2, 1, 1)),
    "a city": ("A * .", (2, 2, 2, 1, 1, 1)),
}


@pytest.mark.parametrize(("drawing", "ratings"), RATINGS.values(), ids=RATINGS)
def test_ratings(drawing, ratings):
    assert odds_east(drawing) == duel(*ratings)


def test_odds_count_the_damage_on_both_sides():
    assert odds_east("B r .", hits={"B1": 5, "r1": 3}) == duel(2, 2, 5, 3, 3, 2)


@pytest.mark.parametrize(
    ("options", "drawing", "expected"),
    [
        ({"combat.red": "impossible"}, "I i .", "1/4"),
        ({"combat.blue": "impossible"}, "I i .", "3/4"),
        ({"combat.red": "severe", "combat.blue": "severe"}, "I i .", "1/2"),
        ({"combat.red": "advantage-3"}, "I * .", "100/155"),
        ({"combat.blue": "severe"}, "I o .", "2/3"),
        ({"combat.blue": "severe"}, "I * .", "1/2"),
        ({"production.red": "impossible"}, "I i .", "1/2"),
    ],
)
def test_a_combat_handicap_divides_the_seats_ratings(options, drawing, expected):
    assert odds_east(drawing, options=options) == Fraction(expected)


@pytest.mark.parametrize(
    ("pair", "options"),
    [
        ("I a", {}),
        ("A &i", {}),
        ("F m", {}),
        ("S r", {}),
        ("D d", {"combat.blue": "average"}),
        ("I *", {"combat.red": "severe"}),
    ],
)
def test_fights_come_out_as_the_odds_say(pair, options):
    across, down = 30, 30
    fights = across * down
    game = drawn("\n".join([f"{pair} " * across] * down), options=options)
    expected = game.odds("red", f"{pair[0]}1", "e")["chance"]
    orders = [f"move {pair[0]}{number + 1} e" for number in range(fights)]
    news = game.order("red", *orders)["news"]
    wins = sum(item["kind"] == "captured" or item.get("won", False) for item in news)
    assert abs(wins - fights * expected) < 3 * sqrt(fights * expected * (1 - expected))


def test_the_winner_of_an_attack_advances_for_one_move():
    game = fought("A i . o", "move A1 e", until=WON)
    assert (unit(game, "A1")["at"], unit(game, "A1")["moves"]) == ([1, 0], 1)
    assert units(game, "blue") == {}
    assert game.status("red")["kills"]["infantry"] == game.status("blue")["losses"]["infantry"] == 1


def test_a_defender_that_wins_stays_and_keeps_its_damage():
    game = fought("I a . O", "move I1 e", until=LOST | {"enemy_hits": 1})
    assert units(game) == {}
    assert (unit(game, "A1", "blue")["at"], unit(game, "A1", "blue")["hits"]) == ([1, 0], 1)


def test_each_hit_does_the_shot_damage():
    game = fought("S b .", "move S1 e", until=LOST | {"enemy_hits": 9})
    assert unit(game, "B1", "blue")["hits"] == 9


@pytest.mark.parametrize("drawing", ["R i . o", "B h . o", "A t . o", "D f . o", "A ~f . o"])
def test_a_winner_does_not_advance_where_it_cannot_stand(drawing):
    name = f"{drawing[0]}1"
    assert "must end there" in refusal(drawn(drawing), f"move {name} e s").message
    assert unit(fought(drawing, f"move {name} e", until=WON), name)["at"] == [0, 0]


@pytest.mark.parametrize("ship", "TDSC")
@pytest.mark.parametrize("target", "iah")
def test_only_cruisers_and_battleships_attack_land_units(ship, target):
    assert "only cruisers" in refusal(drawn(f"{ship} {target} O"), f"move {ship}1 e").message


def test_an_airbase_cannot_attack():
    assert refusal(drawn("H i ."), "move H1 e").code == "no-moves"


@pytest.mark.parametrize("drawing", ["T s ~", "F s ~", "S ~f ~"])
def test_stepping_onto_an_unseen_enemy_is_an_attack_that_ends_the_order(drawing):
    name = f"{drawing[0]}1"
    assert contacts(drawn(drawing)) == []
    assert unit(fought(drawing, f"move {name} e e", until=WON), name)["at"] == [1, 0]


def test_a_defender_sees_its_attacker_even_if_blind_to_it():
    game = fought("S t ~", "move S1 e", until=WON)
    assert told(game, "defended", "blue")[0]["type"] == "submarine"
    assert contacts(game, "blue") == [("submarine", 1, 0, False)]


def test_an_attacker_that_advances_is_remembered_once():
    game = fought("A i . . . o", "move A1 e", until=WON)
    assert contacts(game, "blue") == [("armor", 1, 0, False)]


def test_a_blind_defender_does_not_see_where_its_attacker_goes_next():
    game = fought("S t ~\n~ t ~", "move S1 e", until=WON | {"hits": 2})
    game.order("red", "move S1 w", "end")
    assert contacts(game, "blue") == [("submarine", 1, 0, False)]


def test_pieces_attack_out_of_cities():
    assert unit(fought("OD t ~", "move D1 e", until=WON), "D1")["at"] == [1, 0]


def test_troops_aboard_attack_only_onto_land():
    drawing = "d TI i"
    assert "only onto land" in refusal(drawn(drawing), "move I1 w").message
    landed = unit(fought(drawing, "move I1 e", until=WON), "I1")
    assert (landed["at"], landed["aboard"]) == ([2, 0], None)


def test_a_fighter_attacks_from_its_carrier_over_the_sea():
    assert unit(fought("CF t ~", "move F1 e", until=WON), "F1")["at"] == [1, 0]


def test_a_fight_elsewhere_does_not_change_the_dice():
    drawing = "B b ~ ~ R r"
    alone, second = drawn(drawing), drawn(drawing)
    alone.order("red", "move B1 e")
    second.order("red", "move R1 e", "move B1 e")
    assert told(alone, "attacked")[-1] == told(second, "attacked")[-1]


@pytest.mark.parametrize(
    ("name", "hits", "moves"),
    [
        ("D1", 2, 3),
        ("D1", 1, 1),
        ("T1", 2, 2),
        ("S1", 1, 1),
        ("R1", 5, 2),
        ("R1", 4, 1),
        ("B1", 7, 2),
        ("B1", 6, 1),
        ("A1", 1, 2),
    ],
)
def test_a_ship_that_has_lost_half_its_hits_moves_one(name, hits, moves):
    game = drawn(f"{name[0]} ~ ~", hits={name: hits})
    assert unit(game, name)["moves"] == moves
    pass_turns(game)
    assert unit(game, name)["moves"] == moves


def test_a_ship_crippled_before_its_first_turn_moves_one():
    game = fought("D d ~", "move D1 e", "end", until=LOST | {"enemy_hits": 1})
    assert unit(game, "D1", "blue")["moves"] == 1


def test_a_piece_repairs_one_hit_a_turn_in_its_own_city():
    game = drawn("OBA R ~", hits={"B1": 6, "A1": 1, "R1": 6})
    pass_turns(game)
    assert [unit(game, name)["hits"] for name in ("B1", "A1", "R1")] == [7, 2, 6]
    assert unit(game, "B1")["moves"] == 2
    pass_turns(game)
    assert [unit(game, name)["hits"] for name in ("B1", "A1", "R1")] == [8, 2, 6]


def test_no_seat_repairs_or_builds_on_the_first_turn():
    game = drawn("O ~ ~ ob", hits={"b1": 6})
    game.order("red", "end")
    assert unit(game, "B1", "blue")["hits"] == 6
    assert game.view("blue")["cities"][0]["turns_left"] == 6
