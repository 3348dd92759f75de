"""The master's search. What every level must do is in test_computers.py."""

import random

import pytest

from empire import BadInput, Game, Simulation
from empire._core import Dice
from empire.arena.tournament import run_tournament
from empire.diplomacy.ai._ai import Promises, search_moves, weigh_moves
from empire.diplomacy.ai.weights import TUNING
from empire.diplomacy.deals.prospects import GUESSES, TRIES
from empire.diplomacy.known import from_step
from empire.play.playable import table_of

from ..games import POWERS
from .cases import scene
from .test_fuzz import HOMES, crowd
from .test_other_boards import straits

both_games = pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])

FRANCE, GERMANY = 2, 3
WEIGHTS = TUNING.levels["master"]
HASTY = {**WEIGHTS, "rounds": 1, "study": 1, "plain_study": 1, "tries": 8, "guesses": 3}
WEST = "BRE, MAR, SPA, POR, BEL, LON, LVP, EDI, NWY, SWE, STP, TUN, NAP"
FORK = "F: A GAS | G: A BUR", "F: PAR, MAR, BRE, SPA | G: KIE, MUN, BEL", "F1901M"


def position_of(game):
    return table_of(game).now().state.position


def plans(game, power, count, promises=None):
    """The orders that it gives with each of some dice."""
    found = (
        search_moves(position_of(game), power, Dice(b"", str(number)), WEIGHTS, promises)
        for number in range(count)
    )
    return [{order.text() for order in orders} for orders in found]


def test_it_guards_either_of_two_centres_by_lot():
    with scene(*FORK) as game:
        chosen = plans(game, FRANCE, 100)
    assert min(chosen.count({"A GAS - PAR"}), chosen.count({"A GAS - MAR"})) >= 25


@both_games
def test_it_always_supports_an_attack_on_a_cornered_unit(rules):
    units, centers = "F: A SPA, F MAO | G: A POR", "F: SPA, MAR, BRE | G: POR"
    with scene(units, centers, "F1901M", rules) as game:
        for plan in plans(game, FRANCE, 4):
            assert plan in (
                {"A SPA - POR", "F MAO S A SPA - POR"},
                {"F MAO - POR", "A SPA S F MAO - POR"},
            )


def test_it_convoys_to_finish_a_won_game():
    centers = f"E: {WEST}, HOL, DEN, KIE, BER | T: PAR, SMY"
    with scene("E: A LON, F ENG | T: A SMY", centers) as game:
        for _ in range(2):
            game.stand_in("england", "master")
            game.advance()
        assert game.view("england")["outcome"] == {"winners": ["england"], "reason": "centers"}


@both_games
def test_it_holds_the_line_against_a_rival_that_needs_one_centre(rules):
    """It misses the line with about one set of dice in twenty, so no one set proves much."""
    units = "F: A BOH, A TYR, A BUR | G: A MUN, A BER, A KIE"
    centers = f"F: {WEST}, PAR, VIE, VEN, TRI | G: MUN, BER, KIE"
    with scene(units, centers, "F1901M", rules) as game:
        given = plans(game, GERMANY, 30)
    assert sum(plan >= {"A BER S A MUN", "A KIE S A MUN"} for plan in given) >= 25


@both_games
def test_its_retreats_take_a_centre_and_do_not_collide(rules):
    """It has no home centre, in which a unit that it gave up could be built again."""
    scenario = {
        "phase": "F1901R",
        "units": {"GERMANY": ["A BUR", "A HOL"]},
        "dislodged": {"FRANCE": ["A BUR", "A HOL"]},
        "retreats": {"A BUR": ["BEL", "GAS"], "A HOL": ["BEL"]},
        "centers": {"FRANCE": ["POR", "SPA"], "GERMANY": ["MUN", "KIE"]},
    }
    with Game.create(None, rules, POWERS, scenario=scenario) as game:
        assert game.hint("france") == ["A BUR R GAS", "A HOL R BEL", "end"]


def test_it_builds_where_the_threat_is():
    units, centers = (
        "F: A PIC, F ENG, F MAO | I: A PIE, F LYO",
        "F: PAR, BRE, MAR, POR | I: VEN, ROM",
    )
    with scene(units, centers, "W1901A") as game:
        assert game.hint("france") in (["A MAR B", "end"], ["F MAR B", "end"])


def test_it_builds_nothing_after_losing_an_army_with_its_fleet():
    units, centers = "E: A/F BAR, F LON | F: F ENG, F NTH", "E: LON, EDI | F: PAR, BRE"
    with scene(units, centers, "W1901A", "calhamer") as game:
        [removal, _] = game.hint("england")
    assert removal.endswith(" D")


@both_games
def test_it_keeps_its_promises_and_knows_their_cost(rules):
    units, centers = "F: A PIC, A BUR | G: A RUH, A MUN", "F: PAR, MAR | G: MUN, KIE"
    with scene(units, centers, "F1901M", rules) as game:
        position = position_of(game)
        promises, data = Promises(position), {"at": "RUH", "other": "PIC", "to": "BEL"}
        assert promises.pledge(from_step(position.board, GERMANY, "support", data))
        promises.bar(GERMANY, position.board.sites["BUR"])
        for plan in plans(game, GERMANY, 3, promises):
            assert "A RUH S A PIC - BEL" in plan
            assert "A MUN - BUR" not in plan
        free, bound = (
            weigh_moves(position, GERMANY, Dice(b"", ""), GUESSES, TRIES, each)[0]
            for each in (None, promises)
        )
    assert free - bound > 30


def test_it_trusts_a_promise_to_keep_out():
    with scene(*FORK) as game:
        promises = Promises(position_of(game))
        promises.bar(GERMANY, position_of(game).board.sites["PAR"])
        assert {"A GAS - PAR"} not in plans(game, FRANCE, 8, promises)


@both_games
def test_its_orders_owe_nothing_to_sealed_ones(rules):
    def orders(*sealed):
        game = Simulation.create(rules, ["germany", "italy", "france:master"], "1", press="none")
        game.order("germany", *sealed, "end")
        game.play_ai()
        return game.view("france")["orders"]

    assert orders("F KIE - HOL", "A BER - SIL") == orders("F KIE - DEN") != []


@both_games
def test_the_rules_accept_its_orders_in_crowded_positions_with_extreme_weights(rules):
    dice, phases = random.Random(1), set()
    for _ in range(2):
        units = {}
        for power, kind, site in crowd(dice, rules == "calhamer"):
            units.setdefault(power, []).append(f"{kind} {site}")
        centers = {power: [c for c in HOMES if HOMES[c] == power] for power in HOMES.values()}
        scenario = {"phase": "F1901M", "units": units, "centers": centers}
        players = [f"{power}:master" for power in POWERS]
        game = Simulation.create(rules, players, "1", scenario=scenario, press="none")
        for seat in range(len(POWERS)):
            extreme = {name: dice.choice(ends) for name, ends in TUNING.ranges.items()}
            effort = {name: HASTY[name] for name in HASTY if HASTY[name] != WEIGHTS[name]}
            table_of(game).now().weights[seat] = extreme | effort
        while not game.outcome and (phase := game.view("france")["phase"]) != "F1902M":
            phases.add(phase[-1])
            game.play_ai(turns=1)
    assert phases == {"M", "R", "A"}


def test_it_plays_on_another_board(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with straits() as game:
        for _ in range(2):
            game.stand_in("westrealm", "master")
            game.advance()
        assert game.view("east")["centers"]["WESTREALM"] == ["EAS", "KEY", "WES"]


def test_an_entrant_may_carry_its_own_weights():
    with pytest.raises(BadInput, match="rounds is 18"):
        run_tournament({"mine": {"base": "master", "rounds": 18}, "easy": "easy"}, rules="calhamer")
