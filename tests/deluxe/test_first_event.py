"""What a stored first event may hold, which no Python's Unicode tables may decide."""

import copy

import pytest

from empire import BadInput, Game
from empire.deluxe import options, scenario
from empire.deluxe.ruleset import RULESET
from empire.errors import MALFORMED, EmpireError
from empire.play.setup import new_setup

from . import drawn

NEWER = "\U0001e4d0\U0001fae8 \U0002ebf0"  # letters and an emoji of Unicode 15 and 15.1
FUTURE = "Avon\U000e0fff"  # not given out yet
DRAWING = "O F * . o\nT . . . i"


@pytest.mark.parametrize("name", [NEWER, FUTURE])
def test_a_city_that_a_newer_python_named_opens_plays_and_audits(tmp_path, monkeypatch, name):
    position = drawn.scenario(DRAWING)
    position["cities"][0]["name"] = name
    with monkeypatch.context() as newer:
        newer.setattr(scenario, "is_printable", lambda _: True)
        Game.create(tmp_path / "war.db", players=["red", "blue"], scenario=position).close()
    with Game.open(tmp_path / "war.db") as game:
        game.order("red", f"build {name} armor", "end")
        assert game.view("red")["cities"][0]["name"] == name
        assert game.audit()["ok"]


def test_a_new_name_must_still_be_printable():
    position = drawn.scenario(DRAWING)
    position["cities"][0]["name"] = FUTURE
    with pytest.raises(BadInput, match="printable"):
        Game.create(None, players=["red", "blue"], scenario=position)


def setup():
    return new_setup("deluxe", ["red", "blue"], "1", {}, drawn.scenario(DRAWING), None, None)


def test_names_that_only_this_python_would_fold_together_stay_apart():
    """As they were on a Python that knew one of the characters less."""
    seats = ("\uff41", "a")
    stored = setup()
    stored.position["cities"][0]["name"], stored.position["cities"][1]["name"] = seats
    chosen = {key.replace("red", seats[0]): value for key, value in stored.options.items()}
    chosen = {key.replace("blue", seats[1]): value for key, value in chosen.items()}
    chosen[f"combat.{seats[0]}"] = "high"
    scenario.check_position(stored.position)
    assert options.terms_of(seats, chosen).combat == (175, 100)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        *((["cities", 0, "name"], name) for name in ("", "a\nb", "x" * 31, 7, "\x9b")),
        *((["cities", 0, "efficiency"], value) for value in (0, 1001, 1.0, True, None)),
        *((["cities", 0, "at"], at) for at in ([9, 9], [0], "0,0", [0.0, 0], [2, 0])),
        *((["units", 0, "fuel"], fuel) for fuel in (0, 19, None)),
        *((["units", 1, field], 4) for field in ("hits", "fuel", "aboard", "owner", "type", "new")),
        (["cities", 0, "building"], "airbase"),
        (["cities", 0, "owner"], "RED"),
        (["map", 0], "....x"),
        (["units"], None),
    ],
)
def test_a_spoiled_position_is_refused(path, value):
    stored = setup()
    position = holder = copy.deepcopy(stored.position)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    with pytest.raises((EmpireError, *MALFORMED)):
        RULESET.begin(stored._replace(position=position))


@pytest.mark.parametrize(
    "change",
    [
        {"victory_share": 0},
        {"airbase_capacity": 1001},
        {"touch_and_go": "on"},
        {"combat.red": "huge"},
        {"color.red": "blue"},
        {"combat.green": "none"},
    ],
)
def test_spoiled_options_are_refused(change):
    stored = setup()
    with pytest.raises(MALFORMED):
        RULESET.begin(stored._replace(options=stored.options | change))
