"""What every game's review must be: its chances, its turning points, its playouts, and its fog."""

import os
import random
import subprocess
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path

import orjson
import pytest

from empire import BadInput, DamagedGame, Game
from empire.review import model, playouts
from empire.ruleset import REGISTRY, find_ruleset

from ..deluxe.drawn import CAPTURED, drawn, fought, pass_turns
from ..games import POWERS, awaited, open_up, random_order, small_game
from ..scenes import computer_war, skirmish
from ..tampering import forge, sql
from ..test_twin_worlds import BLUE, ONE, OTHER

REPLAYS = Path(__file__).parents[2] / "replays"
FINISHED = {
    "deluxe": "deluxe-duel",
    "drake": "drake-earth",
    "diplomacy": "diplomacy",
    "calhamer": "calhamer",
}


def export(rules):
    return REPLAYS / f"{FINISHED[rules]}.jsonl.gz"


@cache
def finished(rules):
    with Game.open(export(rules)) as game:
        return game.review(None)


@pytest.mark.parametrize("rules", REGISTRY)
def test_a_finished_games_chances_run_from_doubt_to_the_result(rules):
    review = finished(rules)
    chances, seats = review["chances"], [player["name"] for player in review["players"]]
    assert [each["turn"] for each in chances] == list(range(1, review["turn"] + 1))
    for each in chances:
        assert list(each["chance"]) == seats
        assert sum(each["chance"].values()) == pytest.approx(1)
    [winner] = review["outcome"]["winners"]
    assert max(chances[0]["chance"].values()) < 0.8
    assert chances[-2]["chance"][winner] > 0.6
    assert chances[-1]["chance"] == {seat: seat == winner for seat in seats}
    assert orjson.loads(orjson.dumps(review)) == review


@pytest.mark.parametrize("rules", REGISTRY)
def test_turning_points_are_the_largest_swings_and_say_what_happened(rules):
    review = finished(rules)
    points, swings = review["turning_points"], {}
    for then, now in pairwise(review["chances"][:-1]):
        swings |= {(then["turn"], s): now["chance"][s] - p for s, p in then["chance"].items()}
    assert 3 <= len(points) <= 5
    assert points == sorted(points, key=lambda point: -point["swing"])
    assert points[0]["swing"] >= max(swings.values()) - 1e-4
    for point in points:
        if point["turn"] < review["turn"] - 1:
            assert point["swing"] == pytest.approx(swings[point["turn"], point["seat"]], abs=1e-4)
    assert sum(point["at"] is not None for point in points) >= len(points) - 1


@pytest.mark.parametrize("rules", REGISTRY)
def test_a_game_of_one_turn_has_a_short_true_review(rules, empire):
    with small_game(rules, "empire.db") as game:
        seat = game.players[0]["name"]
        review = game.review(seat)
    assert [each["turn"] for each in review["chances"]] == [1]
    assert review["turning_points"] == review["mistakes"] == []
    assert all(luck["won"] == luck["expected"] == 0 for luck in review["luck"].values())
    reply = empire("review", "--as", seat)
    assert "Chances now" in reply.out
    assert len(reply.out.splitlines()) < 9


@pytest.mark.parametrize("rules", REGISTRY)
def test_every_feature_has_weights_and_none_is_negative(rules):
    analyst = find_ruleset(rules).analyst(())
    rows = [row for each in model.read_models(analyst.models).values() for row in each.values()]
    assert all(len(row) == model.STAGES and min(row) >= 0 for row in rows)
    with open_up(small_game(rules), 3) as game:
        seat = game.players[0]["name"]
        assert len(game.review(seat)["chances"]) == len(game.review(None)["chances"]) == 4


@pytest.mark.parametrize("rules", REGISTRY)
def test_a_game_of_random_orders_can_be_reviewed_at_any_point(rules):
    dice = random.Random(rules)
    with open_up(small_game(rules), 8) as game:
        for number in range(240):
            if (seat := awaited(game)) is None:
                break
            game.order(seat, random_order(game, seat, dice), keep_going=True)
            if number % 60 == 59:
                for reader in (seat, None):
                    review = game.review(reader)
                    assert sum(review["chances"][-1]["chance"].values()) == pytest.approx(1)
                    costs = [each["cost"] for each in review["mistakes"]]
                    assert costs == sorted(costs, reverse=True)


def test_seats_are_level_until_all_have_chosen_a_capital():
    with small_game("drake") as game:
        game.stand_in("red")
        assert game.review("red")["chances"] == [{"turn": 1, "chance": {"red": 0.5, "blue": 0.5}}]


def test_a_capture_is_the_turning_point_and_a_lead_tells_more_as_time_runs_out():
    scene = "O O A o . . . . . . . . o i"
    chances = []
    for limit in (None, 3):
        with fought(scene, "move A1 e", until=CAPTURED, max_turns=limit) as game:
            pass_turns(game)
            review = game.review(None)
        [point] = review["turning_points"]
        assert (point["turn"], point["seat"], point["at"]) == (1, "red", [3, 0])
        assert "(3,0) from blue" in point["text"]
        chances.append(review["chances"][-1]["chance"]["red"])
    assert 0.6 < chances[0] < chances[1]


def test_those_who_tie_share_the_win():
    with drawn("O . . . . . o", max_turns=2) as game:
        pass_turns(game, 2)
        assert game.review("red")["chances"][-1] == {"turn": 2, "chance": {"red": 0.5, "blue": 0.5}}


def test_what_was_undone_does_not_count():
    with skirmish(undo="free") as game:
        before = game.review("red")
        game.order("red", "move A1 e", "disband I1", "end force")
        assert game.review("red")["luck"]["red"]["fights"] == 1
        game.undo("red")
        assert game.review("red") == before


# Fog


def test_a_seat_has_its_own_side_until_the_game_is_over_and_never_a_message():
    with skirmish() as game:
        game.order("red", "move A1 e", "end force")
        game.say("blue", ["red"], "Parley?")
        game.order("blue", "disband I2")
        during = game.review("red")
        game.order("blue", "resign")
        after = game.review("red")
        assert after == game.review(None) | {"seat": "red"}
    assert (during["whole"], list(during["luck"]), during["mistakes"]) == (False, ["red"], [])
    assert (after["whole"], list(after["luck"])) == (True, ["red", "blue"])
    assert [each["seat"] for each in after["mistakes"]] == ["blue"]
    assert "Parley" not in str([during, after])


def test_twin_worlds_have_one_review_and_the_same_playouts(monkeypatch):
    monkeypatch.setattr(playouts, "HORIZON", 15)  # so that the shares show any difference
    seen, true = [], []
    for name, scenario in (("one", ONE), ("other", OTHER)):
        with Game.create(None, players=["red", "blue"], seed="twins", scenario=scenario) as game:
            game.order("red", "end force")
            game.order("blue", *BLUE[name][:-1], "end force")
            seen.append([game.review("red", at, 2) for at in (None, 1)])
            true.append(game.review(None, 1, 2))
    assert seen[0] == seen[1]
    assert seen[0][0]["playouts"]["imagined"]
    assert true[0]["chances"] != true[1]["chances"]
    assert true[0]["playouts"] != true[1]["playouts"]


def test_sealed_orders_do_not_show(monkeypatch):
    monkeypatch.setattr(playouts, "HORIZON", 2)
    reviews = []
    for order in ("A MUN - BUR", "A MUN - TYR"):
        with Game.create(None, "diplomacy", POWERS, seed="sealed") as game:
            game.order("germany", order, "end")
            reviews.append(game.review("france", playouts=1))
    assert reviews[0] == reviews[1]


# Playouts


def test_playouts_have_fresh_dice_and_leave_the_game_alone():
    with drawn("O I o", players=["red:easy", "blue:easy"], max_turns=1) as game:
        before = game.audit()
        result = game.review(None, 1, 60)["playouts"]
        assert game.audit() == before
    # Red wins if its one attack does, and otherwise they tie.
    share, (low, high) = result["shares"]["red"].values()
    assert 0.5 < low < share < high < 1
    assert low < 0.75 < high
    assert share + result["shares"]["blue"]["share"] == pytest.approx(1)
    assert (result["games"], result["unfinished"], result["imagined"]) == (60, 0, False)


@pytest.mark.parametrize("rules", REGISTRY)
def test_any_seat_of_any_game_can_have_playouts(rules, monkeypatch):
    monkeypatch.setattr(playouts, "HORIZON", 2)
    with open_up(small_game(rules), 1) as game:
        result = game.review(game.players[-1]["name"], 2, 2)["playouts"]
    assert (result["turn"], result["unfinished"]) == (2, 2)
    assert sum(each["share"] for each in result["shares"].values()) == pytest.approx(1)


def test_a_seat_that_is_out_has_no_chance(monkeypatch):
    monkeypatch.setattr(playouts, "HORIZON", 2)
    with drawn("O . . . . o . . . . O'") as game:
        game.order("red", "resign")
        review = game.review("red", playouts=1)
    assert review["chances"][-1]["chance"]["red"] == 0
    assert review["playouts"]["shares"]["red"]["share"] == 0
    assert review["turning_points"][0]["text"] == "red is out."


# Bad input


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("--at 1", "usage"),
        ("--at 9 --playouts 1", "no-such-turn"),
        ("--at 0 --playouts 1", "no-such-turn"),
        ("--playouts 0", "bad-option"),
        ("--playouts 10001", "bad-option"),
        ("--as green", "unknown-seat"),
    ],
)
def test_a_bad_option_is_named(empire, arguments, code):
    skirmish("empire.db", players=["red", "blue:easy"]).close()
    reply = empire("review", *arguments.split(), "--json")
    assert (reply.code, reply.json["error"]["code"]) == (2, code)


def test_a_finished_game_is_played_out_only_from_an_earlier_turn():
    with skirmish() as game:
        game.order("red", "resign")
        with pytest.raises(BadInput, match="--at TURN"):
            game.review("red", playouts=1)
        assert not game.review("red", 1, 1)["playouts"]["imagined"]


@pytest.mark.parametrize("data", ['{"steps":["ne"],"unit":"I1"}', '{"unit":"I9"}', "["])
def test_a_damaged_game_gets_no_false_story(tmp_path, data):
    """The first of these is a legal move, but not the one that was made."""
    path = tmp_path / "war.db"
    with skirmish(path) as game:
        game.order("red", "move I1 e", "end force")
        pass_turns(game, 3)
    [(seq,)] = sql(path, "SELECT seq FROM events WHERE kind = 'move'")
    forge(path, seq, data=data)
    with Game.open(path) as game, pytest.raises(DamagedGame, match="empire audit"):
        game.review("red")


# The command


@pytest.mark.parametrize("rules", ["deluxe", "diplomacy"])
def test_the_report_fits_a_small_screen(empire, monkeypatch, rules):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setenv("EMPIRE_GAME", str(export(rules)))
    lines = empire("review").out.splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80
    assert any(line.startswith("100%") for line in lines)
    assert f"Turn {finished(rules)['turning_points'][0]['turn']}," in "".join(lines)
    assert "\x1b" not in "".join(lines)


def test_the_command_gives_what_the_library_does(empire):
    with computer_war("empire.db", turns=12) as game:
        assert empire("review", "--json").json == game.review(None)
        assert empire("review", "--json", "--as", "red").json == game.review("red")
    assert "2 playouts from turn 5" in empire("review", "--at", 5, "--playouts", 2).out


def test_no_seat_need_be_named_once_the_game_is_over(empire):
    skirmish("empire.db").close()
    assert empire("review", "--json").json["error"]["code"] == "seat-needed"
    empire("resign", "--as", "red")
    assert "blue wins" in empire("review").out


def test_only_the_drawn_review_imports_the_chart_library_and_it_can_be_ascii(tmp_path):
    computer_war(tmp_path / "empire.db", turns=3).close()
    script = """
import sys
from empire_cli.app import run
assert run(["review", "--json"]) == run(["--help"]) == 0 and "plotext" not in sys.modules
assert run(["review"]) == 0 and "plotext" in sys.modules
"""
    script = f"import sys; sys.modules.update(numpy=None, pandas=None)\n{script}"
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    shown = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    assert b"####" in shown


def test_a_remote_seat_has_a_bounded_number_of_playouts(empire, monkeypatch):
    drawn("O I o", max_turns=1).fork("war.db").close()
    for games, code in ((20, 0), (21, 2)):
        monkeypatch.setenv("SSH_ORIGINAL_COMMAND", f"review --playouts {games}")
        assert empire("remote", "-g", Path("war.db").absolute(), "--as", "red").code == code
