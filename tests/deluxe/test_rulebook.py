"""The rulebook and the data reference say what the code does."""

import re
from pathlib import Path

import orjson
import pytest

from empire import Game
from empire.deluxe import news
from empire.deluxe.ruleset import RULESET

from ..scenes import computer_war
from .drawn import chance, drawn, unit, units

DOCS = Path(__file__).parents[2] / "docs"
RULES = (DOCS / "deluxe.md").read_text(encoding="utf-8")
ORDERS = (DOCS / "deluxe-orders.md").read_text(encoding="utf-8")
DATA = (DOCS / "deluxe-data.md").read_text(encoding="utf-8")


def table(page, heading):
    """The first table under a heading, as a dict for each row, without marks."""
    text = re.search(r"(^\|.*\n)+", page.split(f"# {heading}\n")[1], re.MULTILINE)[0]
    head, _, *rows = (
        [cell.strip(" †‡").replace("`", "") for cell in line.strip("|").split("|")]
        for line in text.splitlines()
    )
    return [dict(zip(head, row, strict=True)) for row in rows]


def fields(heading):
    return {name for row in table(DATA, heading) for name in row["Field"].split(", ")}


def test_the_piece_table():
    columns = {"name": "Piece", "blind_to": "Blind to"}
    assert table(RULES, "The pieces") == [
        {
            columns.get(key, key.title()): "-" if cell is None else str(cell)
            for key, cell in row.items()
        }
        for row in RULESET.tables()["pieces"]
    ]


def test_the_handicap_table():
    listed = [(row["Handicap"], int(row["Percent"])) for row in table(RULES, "Handicaps")]
    assert listed == [(row["name"], row["percent"]) for row in RULESET.tables()["handicaps"]]


def test_the_terrain_table():
    rows = table(RULES, "The map")
    listed = [{"symbol": row["Symbol"], "name": row["Terrain"]} for row in rows]
    assert listed == RULESET.tables()["terrain"]
    for row in rows:
        game = drawn(f"A {row['Symbol']} .")
        game.order("red", "move A1 e", keep_going=True)
        assert str(2 - unit(game, "A1")["moves"] or "-") == row["Moves for armor"]
        covered = row["Terrain"] != "sea" and chance(drawn(f"F {row['Symbol']}i ."), "F1", "e")
        assert (covered == "1/3") == (row["Cover"] == "yes")


def test_the_orders_and_their_examples():
    rows = table(ORDERS, "Deluxe orders")
    assert [row["Order"] for row in rows] == [form.verb for form in RULESET.orders]
    assert all(RULESET.parse(None, row["Example"]).kind == row["Order"] for row in rows)


def test_the_options_and_their_defaults():
    listed = [(row["Option"], row["Default"]) for row in table(RULES, "Options")]
    assert listed == [(option.name, option.default) for option in RULESET.options]


def test_the_fields_of_the_view_the_status_and_the_odds():
    game = drawn("OI i .")
    view, common = game.view("red"), set(game.status(None)) - {"reports"}
    assert fields("The view") == set(view) - common
    assert fields("A unit") == set(view["units"][0])
    assert fields("A city") == set(view["cities"][0])
    assert fields("A contact") == set(view["contacts"][0])
    assert fields("The status") == set(game.status("red")) - common
    assert fields("The odds") == set(game.odds("red", "I1", "e"))


@pytest.fixture(scope="module")
def news_fields():
    rows = table(DATA, "News")
    return {
        kind: set(row["Fields"].split(", ")) for row in rows for kind in row["Kind"].split(", ")
    }


def test_every_kind_of_news_is_listed(news_fields):
    assert set(news_fields) == {*news._TEXTS, *news._BY_CAUSE, *(kind for kind, _ in news._FIGHTS)}


def test_news_has_the_listed_fields(news_fields):
    game = drawn("OTIMMMMMM o A ~\nI . I ~")
    orders = ["load T1", "unload T1", "airbase I2", "sentry I1", "skip I1", "goto I3 1,1"]
    game.order("red", *orders, "move A1 w", *(f"move M{n} e" for n in range(1, 7)), keep_going=True)
    war = computer_war(turns=120)
    items = [item for each in (game, war) for seat in ("red", "blue") for item in each.log(seat)]
    items = [item for item in items if item["kind"] not in ("order", "game-over")]
    assert len({item["kind"] for item in items}) > 15
    for item in items:
        assert set(item) - {"turn", "kind", "text"} == news_fields[item["kind"]]


def test_the_example_scenario_plays():
    page = (DOCS / "scenarios.md").read_text(encoding="utf-8")
    example = orjson.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])
    game = Game.create(None, players=["red", "blue"], scenario=example)
    assert units(game)["A1"]["aboard"] == "T1"
