"""Orders for very many pieces: what they cost, counted as work, and that routes stay shortest."""

import random
import sys
from heapq import heappop, heappush

import pytest

from empire import Game, OrderRefused
from empire.deluxe.known import DIRECTIONS, PIECES, check
from empire.deluxe.orders._orders import Navigator
from empire.deluxe.orders.standing import journeys
from empire.deluxe.orders.wording import parse
from empire.deluxe.ruleset import RULESET
from empire.play.setup import new_setup

from .armies import CASES, end_twice
from .drawn import drawn, units
from .random_play import random_orders, random_scenario


def work_of(monkeypatch, play):
    """The calls that Python makes, and the squares that are searched."""
    navigators, calls = [], 0

    def recorded(side):
        navigators.append(Navigator(side))
        return navigators[-1]

    def count(*_):
        nonlocal calls
        calls += 1

    monkeypatch.setattr(journeys, "Navigator", recorded)
    sys.setprofile(count)
    try:
        play()
    finally:
        sys.setprofile(None)
    return calls, sum(navigator.work for navigator in navigators)


@pytest.mark.parametrize("case", CASES)
def test_each_of_a_thousand_pieces_costs_about_what_each_of_250_does(monkeypatch, case):
    make, order = CASES[case]

    def each(pieces):
        game = make(pieces)
        work = work_of(monkeypatch, lambda: (game.order("red", order), end_twice(game)))
        return [count / pieces for count in work]

    (few_calls, few_squares), (calls, squares) = each(250), each(1000)
    assert calls < 2 * few_calls
    assert squares <= 4 * few_squares  # the routes of a larger army are longer
    assert squares < 200 * 150 / 4


def column(length):
    """Each but the last waits for the one ahead, which has its turn later."""
    game = drawn("I " * length + ". . . .")
    foremost_first = ",".join(f"I{number}" for number in range(length, 0, -1))
    game.order("red", f"goto {foremost_first} {length + 3},0")
    game.order("red", "end")
    game.order("blue", "end")
    return game


def test_a_long_column_closes_up_without_a_pass_for_each_piece(monkeypatch):
    short, long = column(40), column(160)
    before = [unit["at"][0] for unit in units(long).values()]
    few, many = (work_of(monkeypatch, lambda g=g: g.order("red", "auto"))[0] for g in (short, long))
    assert many < 5 * few
    assert [unit["at"][0] - 1 for unit in units(long).values()] == before


def played(seed):
    """Red's knowledge after each of some random orders."""
    dice = random.Random(seed)
    setup = new_setup("deluxe", ["red", "blue"], "1", {}, random_scenario(dice), None, None)
    state = RULESET.begin(setup)
    while state.turn < 6 and state.winners is None:
        (seat,) = state.awaiting()
        side = RULESET.knowledge(state, seat)
        for order in [*random_orders(RULESET.view(side), dice), "end force"]:
            if state.awaiting() == [seat]:
                yield side
                try:
                    for step in RULESET.steps(side, parse(order)):
                        state.play(seat, *step)
                        if state.awaiting() != [seat]:
                            break
                except OrderRefused:
                    pass


def shortest(view, unit, goal, parked):
    """Dijkstra, on the view alone."""
    grounds = {"infantry": " .:=&^", "armor": " .:=&", "destroyer": " ~"}[unit["type"]]
    cities = {tuple(city["at"]): city["owner"] == unit["owner"] for city in view["cities"]}
    barred = parked | {tuple(each["at"]) for each in view["contacts"] if each["visible"]}
    queue, done = [(0, tuple(unit["at"]))], set()
    while queue:
        length, (x, y) = at = heappop(queue)
        if at[1] == goal:
            return length
        for near in ((x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)):
            if near in done or not (
                0 <= near[1] < len(view["map"]) and 0 <= near[0] < len(view["map"][0])
            ):
                continue
            done.add(near)
            ground = view["map"][near[1]][near[0]]
            if near == goal or (cities.get(near, ground in grounds) and near not in barred):
                heappush(queue, (length + 1 + (unit["type"] == "armor" and ground in ":=&"), near))
    return None


@pytest.mark.parametrize("seed", [0, 1, 2, 4, 5])
def test_a_route_is_the_shortest_round_parked_friends_or_else_through_them(seed):
    *_, side = played(seed)
    view, navigator, dice, tried = RULESET.view(side), Navigator(side), random.Random(seed), 0
    afield = [side.piece_at(unit.square) for unit in side.units.values()]
    parked = {tuple(side.board.xy(u.square)) for u in afield if u and not u.under_way()}
    for _ in range(3):
        goal = dice.randrange(side.board.width), dice.randrange(side.board.height)
        for unit in view["units"]:
            if unit["type"] in ("infantry", "armor", "destroyer") and tuple(unit["at"]) != goal:
                leg = navigator.leg_to(side.unit(unit["id"]), side.board.square(*goal))
                wanted = shortest(view, unit, goal, parked) or shortest(view, unit, goal, set())
                assert (leg and leg.length) == wanted
                tried += 1
    assert tried


def accepted(side, kind, data):
    try:
        check(side, kind, data)
    except OrderRefused:
        return False
    return True


@pytest.mark.parametrize("seed", range(3))
def test_legal_lists_just_the_moves_and_builds_that_the_rules_accept(seed):
    for side in played(seed):
        moves = [
            f"move {id} {way}"
            for id in side.units
            for way in DIRECTIONS
            if accepted(side, "move", {"unit": id, "steps": [way]})
        ]
        builds = [
            f"build {side.board.label(square)} {piece.name}"
            for square, town in side.towns.items()
            for piece in PIECES
            if piece is not town.building
            and accepted(side, "build", {"city": side.board.xy(square), "type": piece.name})
        ]
        listed = RULESET.legal(side, None)
        assert [o for o in listed if o.startswith(("move", "build"))] == moves + builds


def test_a_goal_that_friends_have_shut_in_is_not_looked_for_all_over_the_map(monkeypatch):
    ring = [[x, y] for x in (99, 100, 101) for y in (69, 70, 71) if (x, y) != (100, 70)]
    scenario = {
        "map": ["." * 200] * 150,
        "cities": [{"at": [0, 0], "owner": "blue"}],
        "units": [{"type": "infantry", "owner": "red", "at": at} for at in [[90, 70], *ring]],
    }
    game = Game.create(None, players=["red", "blue"], scenario=scenario)
    _, squares = work_of(monkeypatch, lambda: game.order("red", "goto I1 100,70"))
    assert units(game)["I1"]["at"] == [91, 70]
    assert 0 < squares < 500
