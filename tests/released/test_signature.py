"""A seed keeps its world and its starts, and the three released levels keep their play."""

from pathlib import Path

import orjson
import pytest

from . import signature

PINNED = orjson.loads(Path(__file__).with_name("signature.json").read_bytes())


@pytest.mark.parametrize("name", PINNED)
def test_a_seed_gives_the_released_game_order_for_order(name):
    assert signature.head(name) == PINNED[name]


def test_every_case_is_pinned():
    assert PINNED.keys() == signature.CASES.keys()
