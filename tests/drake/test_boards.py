"""The Earth, random boards, options and scenario files."""

import random
from collections import Counter

import pytest

from empire import BadInput, Game
from empire.drake.known import SYMBOLS
from empire.drake.ruleset import RULESET
from empire.drake.world.earth import EARTH, HOMES
from empire.play.setup import new_setup
from empire.ruleset import Player

from .tables import scenario, units

ISLE = """
    w.+~w
    .s.~w
    w..~~
"""


def walks(rows, start, grounds):
    """Steps from a square to each that it can reach over some grounds."""
    steps, queue = {start: 0}, [start]
    for x, y in queue:
        for there in ((x, y - 1), (x, y + 1), *(((x + d) % len(rows[0]), y) for d in (1, -1))):
            fresh = 0 <= there[1] < len(rows) and there not in steps
            if fresh and SYMBOLS[rows[there[1]][there[0]]][0] in grounds:
                steps[there] = steps[x, y] + 1
                queue.append(there)
    return steps


def squares(rows, ground):
    every = ((x, y) for y in range(len(rows)) for x in range(len(rows[0])))
    return {(x, y) for x, y in every if SYMBOLS[rows[y][x]][0] == ground}


@pytest.mark.parametrize("home", HOMES.values(), ids=HOMES)
def test_each_home_on_earth_has_all_it_needs_within_a_throw(home):
    near = [at for at, steps in walks(EARTH, home, ("land", "seaport")).items() if steps <= 7]
    resources = Counter(SYMBOLS[EARTH[y][x]][1] for x, y in near)
    assert SYMBOLS[EARTH[home[1]][home[0]]][1] == "wheat"
    assert resources["wheat"] >= 4
    assert resources.keys() >= {"steel", "oil", "chemicals", "gold"}
    assert squares(EARTH, "seaport") & set(near)


def test_a_ship_can_reach_every_seaport_and_every_land_on_earth():
    ports = squares(EARTH, "seaport")
    assert ports <= walks(EARTH, (0, 23), ("sea", "seaport")).keys()
    reached = set().union(*(walks(EARTH, port, ("land", "seaport")) for port in ports))
    assert squares(EARTH, "land") <= reached


@pytest.mark.parametrize("size", ["36x16", "48x24", "100x60"])
@pytest.mark.parametrize("seats", range(2, 7))
def test_a_random_board_gives_every_seat_the_same_land(size, seats):
    players, boards = [f"s{n}:standard" for n in range(seats)], set()
    for seed in "abc":
        game = Game.create(None, "drake", players, seed, {"board": "random", "size": size})
        rows = game.referee_view()["map"]
        width = len(rows[0]) // seats
        assert all(row == row[:width] * seats for row in rows)
        assert set("".join(rows).lower()) >= set("~.wsocg")
        assert squares(rows, "seaport")
        game.play_ai(turns=10)
        assert all(capital["settled"] for capital in game.referee_view()["capitals"])
        boards.add(tuple(rows))
    assert len(boards) == 3


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"board": "mars"}, "one of earth, random"),
        ({"bord": "earth"}, "Did you mean board?"),
        ({"size": "60x30"}, "board=random"),
        ({"board": "random", "size": "5x5"}, "from 36x16 to 100x60"),
    ],
)
def test_a_bad_option_says_what_to_give(options, advice):
    with pytest.raises(BadInput) as caught:
        Game.create(None, "drake", options=options)
    assert advice in caught.value.message


def test_capitals_without_a_list_of_units_get_the_usual_population():
    start = scenario(ISLE, red="@0,0", blue="@0,2")
    del start["units"]
    assert list(units(Game.create(None, "drake", scenario=start), "blue")) == [
        "P1",
        "P2",
        "P3",
        "P4",
    ]


def test_a_referees_view_is_a_scenario():
    players = [f"s{n}:standard" for n in range(4)]
    game = Game.create(None, "drake", players, "view")
    game.play_ai(turns=120)
    view = game.referee_view()
    copy = Game.create(None, "drake", players, scenario=view | {"throws": [[1, 2]]}).referee_view()
    assert view["goods"]
    for field in ("map", "goods", "forts", "walls", "scores"):
        assert copy[field] == view[field]


@pytest.mark.parametrize(
    ("red", "fault"),
    [
        ("@1,0", "capitals[0] is not on wheat"),
        ("@0,2", "capitals[1] repeats"),
        ("P1,0", "capitals leave out red"),
        ("@0,0 P3,0", "units[0] puts the population on ground"),
        ("@0,0 M1,0", "units[0] puts the merchant on ground"),
        ("@0,0 P9,0", "units[0].at"),
        ("@0,0 B2,0 P2,0>B1", "units[1].aboard"),
        ("@0,0 P1,0!", "units[0].bomb"),
        ("@0,0 oil3,0", "goods[0] lies in the sea"),
        ("@0,0 ne0,0 nw1,0", "forts[1] is on a corner"),
        ("@0,0 ne0,0 nw0,0 se0,0 sw0,0", "all four corners"),
    ],
)
def test_a_scenario_that_breaks_a_rule_is_refused_with_its_place(red, fault):
    with pytest.raises(BadInput) as caught:
        Game.create(None, "drake", scenario=scenario(ISLE, red=red, blue="@0,2"))
    assert (caught.value.code, fault in caught.value.message) == ("bad-scenario", True)


def test_a_board_without_wheat_for_all_is_refused():
    with pytest.raises(BadInput, match="room for 1 of 2 capitals"):
        Game.create(None, "drake", scenario={"map": ["w.w", "...", "..."]})


def test_a_mangled_scenario_is_refused_or_plays():
    chance, outcomes = random.Random(0), Counter()
    junk = [None, -1, 0, 1, 2**70, 1.5, "", "1,1", "red", "M1", "army", [], [1], [2, 0], {}, True]
    for _ in range(400):
        start = scenario(ISLE, red="@0,0 M2,0 P2,0>M1 F1,1! oil1,0 nw1,1", blue="@0,2 A2,2")
        holder = chance.choice([start, *chance.choice([start["units"], start["capitals"]])])
        holder[chance.choice([*holder, "goods"])] = chance.choice(junk)
        try:
            game = Game.create(None, "drake", ["red:expert", "blue:easy"], "x", scenario=start)
        except BadInput as error:
            outcomes[error.code] += 1
        else:
            game.play_ai(turns=5)
            outcomes[game.audit()["ok"]] += 1
    assert outcomes.keys() == {"bad-scenario", True}


def test_stored_colors_are_found_by_the_exact_names_of_their_seats():
    """A later Python may fold two names together that were distinct when the game was made."""
    setup = new_setup("drake", ["red", "blue"], "1", {}, None, None, None)
    players = (Player("Ann", "human"), Player("ann", "human"))
    options = {"board": "earth", "color.Ann": "green", "color.ann": "white"}
    state = RULESET.begin(setup._replace(players=players, options=options))
    assert [side.color for side in state.position.sides] == ["green", "white"]
