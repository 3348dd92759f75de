"""Each game's masks are what its rules allow, and its planes are what its view says."""

import copy
import random

import pytest

from empire import Game
from empire.deluxe.known import TERRAIN
from empire.env import env

from .episodes import city, decisions, marks, open_names, piece, play_out, take

HARBOUR = {
    "map": ["..^~~~~..", ".:.~~~~..", "&..~~~~..", "..=~~~~..", "...~~~~.."],
    "cities": [city("red", 2, 2), city("blue", 7, 2), city("red", 0, 4), {"at": [8, 0]}],
    "units": [
        piece(owner, kind, x, 2)
        for owner, x in (("red", 2), ("blue", 7))
        for kind in (
            *("transport", "carrier", "infantry", "armor", "infantry"),
            *("fighter", "bomber", "submarine", "battleship"),
        )
    ],
}

WORKSHOP = {
    "map": ["Wws+~~+.w", ".o.+~~S.w", "wgc.~~~.w"],
    "capitals": [
        {"owner": "red", "at": [0, 0], "settled": True},
        {"owner": "blue", "at": [8, 1], "settled": True},
    ],
    "units": [
        *(piece("red", kind, 3, 0) for kind in ("merchant", "population", "population")),
        piece("red", "airplane", 3, 0, bomb=True),
        piece("red", "population", 2, 0),
        *(piece("blue", "population", 6, 1) for _ in range(3)),
    ],
    "goods": [
        piece(owner, good, x, y, count=4)
        for owner, x, y in (("red", 3, 0), ("blue", 6, 1))
        for good in ("steel", "oil", "chemicals", "gold")
    ],
    "throws": [[2, 2]] * 4,
}


def verbs_taken(made, seeds):
    """Random episodes. Any step that the rules refused would raise."""
    chooser, verbs = random.Random(0), set()

    def choose(actions):
        by_verb = {made.action_names[each].split()[0]: [] for each in actions}
        for each in actions:
            by_verb[made.action_names[each].split()[0]].append(each)
        verbs.add(verb := chooser.choice(list(by_verb)))
        return chooser.choice(by_verb[verb])

    for seed in range(seeds):
        made.reset(seed=seed)
        play_out(made, choose)
    return verbs


@pytest.mark.parametrize(
    ("rules", "scenario", "seeds", "rare"),
    [
        ("deluxe", HARBOUR, 20, set()),
        ("drake", WORKSHOP, 10, {"capital", "steal"}),
        ("diplomacy", None, 3, set()),
        ("calhamer", None, 3, set()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_kind_of_action_comes_up_and_is_accepted(rules, scenario, seeds, rare):
    made = env(rules, scenario=scenario, max_turns=40)
    assert verbs_taken(made, seeds) >= {name.split()[0] for name in made.action_names} - rare


def one_step(game, seat, unit):
    """Only a unit's own list has the orders that travel."""
    return set(game.legal(seat, unit)) & set(game.legal(seat))


def test_a_deluxe_unit_is_offered_what_legal_lists(tmp_path):
    made = env(scenario=HARBOUR, max_turns=4, render_mode="ansi")
    made.reset(seed=1)
    checked = 0
    for agent, (_, _, *ended, _) in decisions(made):
        unit = "" if any(ended) else made.render().split()[5].rstrip(".")
        if unit[1:].isdigit() and unit[0] not in "FM":  # aircraft also fly over friends
            made.save(path := tmp_path / f"{(checked := checked + 1)}.db")
            with Game.open(path) as game:
                legal = {order.replace(f" {unit}", "") for order in one_step(game, agent, unit)}
            offered = set(open_names(made)) - {"pass"}
            assert offered <= legal
            assert legal - offered <= {"skip", "sentry", "disband", "load", "unload"}
    assert checked > 20


def test_an_aircraft_flies_on_over_a_friend():
    units = [piece("red", "fighter", 0, 0), piece("red", "infantry", 1, 0)]
    made = env(scenario={"map": ["...."] * 3, "cities": [city("blue", 3, 2)], "units": units})
    made.reset(seed=1)
    take(made, "move e")
    observation = made.last()[0]
    assert marks(made, observation, "deciding fighter") == [[2, 0]]
    assert observation["observation"][made.plane_names.index("moves")].max() == 4


@pytest.mark.parametrize(("rules", "scenario"), [("deluxe", HARBOUR), ("drake", WORKSHOP)])
def test_loading_and_unloading_cannot_go_on_for_ever(rules, scenario):
    made = env(rules, scenario=scenario, max_turns=3)
    loads, taken = {made.action_names.index(name) for name in ("load", "unload")}, []

    def choose(actions):
        taken.append(max(loads & set(actions), default=0))
        return taken[-1]

    made.reset(seed=1)
    play_out(made, choose)
    assert loads < set(taken)


def test_a_city_is_asked_when_it_is_new_or_has_just_built():
    made = env(scenario=HARBOUR | {"units": []}, max_turns=7)
    made.reset(seed=1)
    assert "build battleship" in open_names(made)
    take(made, "build armor")
    assert "build battleship" not in open_names(made)
    asked = [
        (made.view("red")["turn"], marks(made, last[0], "deciding"))
        for agent, last in decisions(made, min)
        if agent == "red" and "build armor" in open_names(made)
    ]
    assert asked == [(1, [[0, 4]]), (7, [[0, 4]])]


def test_deluxes_planes_are_the_view():
    made = env(scenario=HARBOUR, max_turns=12)
    made.reset(seed=3)
    contacts = 0
    for agent, (observation, *_) in decisions(made):
        view = made.view(agent)
        expected = {name: set() for name in made.plane_names}
        towns = {tuple(town["at"]): town["owner"] for town in view["cities"]}
        for at, owner in towns.items():
            expected[{agent: "own", None: "neutral"}.get(owner, "enemy") + " city"].add(at)
        for y, (row, sight) in enumerate(zip(view["map"], view["sight"], strict=True)):
            for x, symbol in enumerate(row):
                expected[TERRAIN.get(symbol, "unexplored")] |= {(x, y)} - towns.keys()
                expected["in sight"] |= {(x, y)} if sight[x] == "+" else set()
        for whose, pieces in (("own", view["units"]), ("enemy", view["contacts"])):
            for each in pieces:
                expected[f"{whose} {each['type']}"].add(tuple(each["at"]))
                expected[f"{whose} hits"].add(tuple(each["at"]))
        contacts += len(view["contacts"])
        for name, places in expected.items():
            if places or name.startswith(("own", "enemy")):
                assert set(map(tuple, marks(made, observation, name))) == places, name
    assert contacts


def test_a_drake_move_is_chosen_a_square_at_a_time():
    made = env("drake", scenario=WORKSHOP)
    made.reset(seed=1)
    take(made, "pass", "pass", "carry oil", "move s")
    observation = made.last()[0]
    assert marks(made, observation, "deciding population") == [[3, 1]]
    assert marks(made, observation, "carrying oil") == [[3, 1]]
    assert marks(made, observation, "start") == [[3, 0]]
    assert marks(made, observation, "rival 1 capital") == [[8, 1]]
    assert open_names(made) == ["pass", "move n", "move s", "move w"]
    take(made, "move w", "pass")
    assert made.view("red")["dice"] == [2]
    assert marks(made, made.last()[0], "own oil") == [[3, 0], [2, 1]]


def test_a_drake_seat_takes_the_capital_that_it_is_shown_or_else_the_best():
    made = env("drake")
    made.reset(seed=1)
    best = marks(made, made.last()[0], "deciding")
    idler = copy.deepcopy(made)
    while idler.agent_selection == "red":
        take(idler, "pass")
    take(made, "pass")
    second = marks(made, made.last()[0], "deciding")
    take(made, "capital")
    assert marks(idler, idler.observe("red"), "own capital") == best != second
    assert marks(made, made.observe("red"), "own capital") == second


@pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
def test_each_action_of_a_power_is_one_of_the_legal_orders_and_none_is_left_out(rules, tmp_path):
    made = env(rules, players=["england"], max_turns=3)
    made.reset(seed=1)
    made.save(tmp_path / "start.db")
    given = set()
    for _ in range(2):  # the third unit's order would close the phase
        for name in open_names(made)[1:]:
            trial = copy.deepcopy(made)
            take(trial, name)
            given |= set(trial.view("england")["orders"])
        take(made, "pass")
    with Game.open(tmp_path / "start.db") as game:
        units = {" ".join(order.split()[:2]) for order in given}
        legal = {order for unit in units for order in game.legal("england", unit)}
    assert len(units) == 2
    assert given == {order for order in legal if not order.endswith(" H")}


def test_a_power_sees_the_board_and_its_own_orders_and_builds_in_winter():
    scenario = {"units": {"FRANCE": ["A MAR", "A PAR"], "ITALY": ["F ROM"]}}
    scenario["phase"] = "S1901M"
    scenario["centers"] = {"FRANCE": ["MAR", "PAR"], "ITALY": ["ROM"]}
    made = env("diplomacy", scenario=scenario)
    made.reset(seed=1)
    moves = [name.removeprefix("move ") for name in made.action_names if name.startswith("move")]

    def codes(plane):
        return [moves[site] for [site] in marks(made, made.last()[0], plane)]

    take(made, "move SPA")
    assert (codes("own A"), codes("rival 2 F")) == (["MAR", "PAR"], ["ROM"])
    assert (codes("ordered to move"), codes("destinations")) == (["MAR"], ["SPA"])
    assert codes("deciding A") == ["PAR"]
    take(made, *["pass"] * 5)
    assert (codes("deciding"), codes("own center")) == (["MAR"], ["MAR", "PAR", "SPA"])
    assert open_names(made) == ["pass", "build A", "build F"]
    take(made, "build F")
    assert codes("own F") == ["MAR"]
