"""The master on the largest and least boards, with weights at the ends of their ranges."""

import random
from string import ascii_uppercase

import pytest

from empire import Simulation
from empire._core import Dice
from empire.diplomacy.ai._ai import Influence, search_moves
from empire.diplomacy.ai.weights import TUNING
from empire.diplomacy.known import LIMITS, MAX_FORCES, Position
from empire.diplomacy.world.atlas import open_atlas, standard_atlas
from empire.play.playable import table_of
from empire.ruleset import LEVELS

both_games = pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])

ENDS = ["least", "most", "mixed"]
HASTY = {"rounds": 1, "study": 1, "study_guesses": 1, "matchings": 1, "plain_study": 0}
HASTY |= {"tries": 4, "guesses": 2}
ARMY, FLEET, LADEN = range(3)
AUTUMN = 1901 * 5 + 2


def extreme(end, chance):
    return {
        name: chance.choice(ends) if end == "mixed" else ends[ENDS.index(end)]
        for name, ends in TUNING.ranges.items()
    }


def random_board(chance, size, powers):
    """Seas, ports, coasts and inland, joined at random, so that some are islands."""
    codes = [f"P{number}" for number in range(size)]
    homes = codes[:powers]
    centers = codes[: min(size, MAX_FORCES)]
    provinces = {code: {"name": code, "center": code in centers} for code in codes}
    for code in codes:
        ways = chance.choice([["army"], ["army", "fleet"], ["army", "fleet"], ["fleet"]])
        provinces[code] |= {way: [] for way in (["army", "fleet"] if code in homes else ways)}
    for way in ("army", "fleet"):
        places = [code for code in codes if way in provinces[code]]
        links = [chance.sample(places, 2) for _ in places]
        if way == "fleet":  # which must have somewhere to go
            links += zip(places[1:], places, strict=False)
        for one, other in links:
            provinces[one][way].append(other)
            provinces[other][way].append(one)
    for entry in provinces.values():
        entry["port"] = "army" in entry and "fleet" in entry and chance.random() < 0.5
    return {
        "name": "random",
        "victory": len(centers),
        "provinces": provinces,
        "powers": {
            f"REALM{letter}": {"home": [code], "capital": code, "bases": [code]}
            | {"units": [f"A {code}"], "units_1958": [f"A {code}"]}
            for letter, code in zip(ascii_uppercase, homes, strict=False)
        },
    }


def random_start(chance, board, prototype):
    """As many units as fit. The first power has no units, and the last no centres."""
    powers, provinces = list(board["powers"]), board["provinces"]
    homes = {entry["capital"]: power for power, entry in board["powers"].items()}
    units, centers, room = {}, {}, MAX_FORCES
    for code, entry in provinces.items():
        if entry["center"] and homes.get(code) != powers[-1]:
            centers.setdefault(homes.get(code) or chance.choice(powers[:-1]), []).append(code)
        kinds = ["A"] * ("army" in entry) + ["F", "A/F"][: 1 + prototype] * ("fleet" in entry)
        power = homes.get(code) or chance.choice(powers[1:])
        for _ in range(3 if prototype and code in homes else chance.random() < 0.8):
            kind = chance.choice(kinds)
            if power != powers[0] and room >= 1 + (kind == "A/F"):
                units.setdefault(power, []).append(f"{kind} {code}")
                room -= 1 + (kind == "A/F")
    return {"phase": "F1901M", "units": units, "centers": centers}


def play(rules, size, powers, seed, weights, level="master", turns=3):
    """The rules raise an error at any order that they refuse."""
    chance = random.Random(seed)
    board = random_board(chance, size, powers)
    options = {"board": board}
    options |= {"builds": "anywhere"} if rules == "diplomacy" and seed % 2 else {}
    players = [f"{power}:{level}" for power in board["powers"]]
    start = random_start(chance, board, rules == "calhamer")
    game = Simulation.create(rules, players, str(seed), options, scenario=start, press="none")
    table_of(game).now().weights.update(dict.fromkeys(range(powers), weights))
    game.play_ai(turns=turns)
    assert game.outcome or game.turn > turns


@both_games
@pytest.mark.parametrize("end", ENDS)
def test_it_plays_legally_on_the_largest_board(rules, end):
    weights = extreme(end, random.Random(1)) | HASTY
    play(rules, LIMITS["sites"], LIMITS["powers"], ENDS.index(end), weights, turns=2)


@both_games
@pytest.mark.parametrize("end", ENDS)
def test_it_plays_legally_on_the_least_boards(rules, end):
    """Which are quick enough for the ends of the weights of effort too."""
    for size in (2, 3):
        play(rules, size, 2, size, extreme(end, random.Random(size)))


@both_games
def test_it_plays_legally_on_small_crowded_boards(rules):
    for seed in range(20):
        weights = extreme("mixed", random.Random(seed)) | HASTY
        play(rules, 6 + seed, 2 + seed % 4, seed, weights, turns=5)


@pytest.mark.parametrize("level", LEVELS)
def test_an_army_in_a_port_is_not_taken_for_a_fleet(level):
    """Only a fleet in the port could reach the island."""
    provinces = {
        "WES": {"name": "West", "army": "KEY", "center": True},
        "KEY": {"name": "Key", "army": "WES", "fleet": "ISL", "port": True},
        "ISL": {"name": "Isle", "army": "", "fleet": "KEY", "center": True},
    }
    powers = {
        "RED": {"home": "WES", "units": ["A WES", "A KEY"]},
        "BLUE": {"home": "ISL", "units": ["A ISL"]},
    }
    board = {"name": "port", "victory": 2, "powers": powers, "provinces": provinces}
    game = Simulation.create("diplomacy", [f"red:{level}", "blue"], "1", {"board": board})
    game.play_ai()
    orders = game.view("red")["orders"]
    assert len(orders) == 2
    assert "ISL" not in str(orders)


@pytest.mark.parametrize("end", ENDS)
def test_it_searches_a_position_with_as_many_units_as_one_can_hold(end):
    chance = random.Random(2)
    document = random_board(chance, LIMITS["sites"], LIMITS["powers"])
    board = open_atlas(document).board
    position = Position(board, True, AUTUMN)
    for code in chance.sample(sorted(document["provinces"]), 2 * MAX_FORCES):
        kind = LADEN if "fleet" in document["provinces"][code] else ARMY
        position.place(chance.randrange(2), kind, board.sites[code])
    orders = search_moves(position, 0, Dice(b"", end), extreme(end, chance) | HASTY)
    assert len(orders) >= len(position.describe()["units"]["REALMA"])


def test_no_stack_is_so_tall_that_one_more_army_weakens_it():
    """Only its hold on centres is counted."""
    weights = TUNING.levels["start"] | {"spring_holder": 240, "center": 0, "unit": 0}
    weights |= {"spring_advance": 0, "variety": 0, "fleet_cost": 0, "cohesion": 0}
    board, france = standard_atlas().board, standard_atlas().powers["FRANCE"]
    position, worths = Position(board, True, AUTUMN - 2), []
    for _ in range(MAX_FORCES):
        position.place(france, ARMY, board.sites["PAR"])
        worths.append(Influence(position, weights).rate(position, france, []))
    assert worths == sorted(worths)


def test_the_year_nought_is_not_taken_for_the_last():
    def worth(phase):
        position = Position(standard_atlas().board, False, phase)
        position.place(0, ARMY, position.board.sites["VIE"])
        return Influence(position, TUNING.levels["master"]).rate(position, 0, [])

    assert worth(AUTUMN % 5) == worth(AUTUMN)
