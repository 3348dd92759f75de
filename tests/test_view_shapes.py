"""What the games give has the shapes that the drawings are checked against."""

from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

import pytest

from empire.deluxe.shapes import DeluxeStatus, Odds
from empire.deluxe.view import DeluxeView
from empire.diplomacy.shapes import DiplomacyStatus, DiplomacyView
from empire.drake.shapes import DrakeStatus
from empire.drake.view import DrakeView

from .games import open_up, small_game
from .scenes import skirmish

SHAPES = {
    "deluxe": (DeluxeView, DeluxeStatus),
    "drake": (DrakeView, DrakeStatus),
    "diplomacy": (DiplomacyView, DiplomacyStatus),
    "calhamer": (DiplomacyView, DiplomacyStatus),
}


def misfits(value, shape, where=""):
    """The places at which a JSON value is not of a shape."""
    origin, inner = get_origin(shape), get_args(shape)
    if origin is UnionType:
        return min((misfits(value, each, where) for each in inner), key=len)
    if shape is Any:
        return []
    if not isinstance(value, dict if is_typeddict(shape) else origin or shape):
        return [where]
    if is_typeddict(shape):
        fields = get_type_hints(shape)
        keys = shape.__required_keys__ | (fields.keys() & value.keys())
        parts = [(key, value.get(key, ...), fields[key]) for key in keys]
    elif origin is dict:
        parts = [(key, item, inner[1]) for key, item in value.items()]
    else:
        parts = [("*", item, inner[0]) for item in value] if origin else []
    return [place for key, item, kind in parts for place in misfits(item, kind, f"{where}.{key}")]


@pytest.mark.parametrize("rules", SHAPES)
def test_views_and_reports_have_their_shapes(rules):
    view, status = SHAPES[rules]
    with small_game(rules) as game:
        seat = game.players[0]["name"]
        for turn in range(12):
            open_up(game, turn)
            assert misfits([game.view(seat), game.referee_view()], list[view]) == []
            assert misfits([game.status(seat), game.status(None)], list[status]) == []


def test_odds_have_their_shape_and_a_planted_misfit_is_found():
    with skirmish() as game:
        odds = game.odds("red", "A1", "e")
    assert misfits(odds, Odds) == []
    del odds["unit"]
    assert sorted(misfits(odds | {"at": [1, "2"]}, Odds)) == [".at.*", ".unit"]
