"""Other judges' rulings, and the boards of the `diplomacy` package."""

import random
import runpy
from pathlib import Path

import orjson
import pytest

from empire import BadInput, Game, OrderRefused, Simulation

from ..tampering import sql
from .cases import play, results, scene

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")  # the package's imports

# Westland -- Gulf -- Key, a port -- Eastland -- Hills
STRAITS = """\
# Made for these tests.
BEGIN SPRING 7 MOVEMENT
VICTORY 4
RULE BUILD_ANY
WEST-REALM (WESTERN:W) WES
A WES
F GUL
F KEY
OWNS WES KEY
EAST (EASTERN) HIL
A HIL
UNOWNED EAS KEY TOP
Westland = wes occident far+west
The Key = key
Peak = pea
COAST WES ABUTS GUL
WATER GUL ABUTS WES KEY
PORT  KEY ABUTS GUL Eas
COAST EAS ABUTS Key HIL
LAND  HIL ABUTS EAS TOP PEA
LAND  TOP ABUTS HIL
SHUT  PEA ABUTS HIL
"""
BETRAYAL = "F: A PIC - LON VIA, F ENG C A PIC - LON | E: F LON H, A WAL S A PIC - LON"


def straits(more="", path=None):
    Path("straits.map").write_text(STRAITS)
    Path("mine.map").write_text(f"MAP straits\n{more}")
    return Game.create(path, "diplomacy", ["west-realm", "east"], options={"board": "mine.map"})


@pytest.fixture
def package():
    pytest.importorskip("diplomacy.utils.export")
    return pytest.importorskip("diplomacy")


@pytest.mark.parametrize(
    ("orders", "options", "first"),
    [
        ("F: A PIC - BEL VIA, F ENG H", {}, "void"),
        ("F: A PIC - BEL VIA, F ENG H", {"via": "land"}, "succeeded"),
        ("F: A PIC - BEL VIA", {"via": "land"}, "succeeded"),
        ("F: A PIC - LON VIA, F ENG H", {"via": "land"}, "void"),
        (
            "F: A PIC - BEL VIA, F ENG C A PIC - BEL | E: F LON - ENG, F WAL S F LON - ENG",
            {"via": "land"},
            "disrupted",
        ),
        ("F: A PIC - BEL, F ENG C A PIC - BEL | G: A BEL - PIC", {}, "succeeded"),
        ("F: A PIC - BEL, F ENG C A PIC - BEL | G: A BEL - PIC", {"intent": "via"}, "bounced"),
        (BETRAYAL, {}, "bounced"),
        (BETRAYAL, {"dislodge_own": "via"}, "succeeded"),
        (BETRAYAL.replace(" VIA", ""), {"dislodge_own": "via"}, "bounced"),
    ],
)
def test_the_rulings_of_other_judges(orders, options, first):
    step = play(orders, options=options)
    assert [each["result"] for each in step["results"] if each["order"][:5] == "A PIC"] == [first]


def test_a_power_builds_anywhere_only_by_the_option():
    for options, result in [({}, "void"), ({"builds": "anywhere"}, "succeeded")]:
        step = play("F: A BEL B", units="", centers="F: BEL", phase="W1901A", options=options)
        assert results(step) == [result]
    with pytest.raises(BadInput, match="no option"):
        scene("F: A PAR", rules="calhamer", options={"builds": "anywhere"})


def test_a_map_gives_its_year_its_port_and_its_builds_and_then_is_not_needed(empire):
    straits(path="empire.db").close()
    for path in Path().glob("*.map"):
        path.unlink()
    with Game.open("empire.db") as game:
        orders = ["Spring 7", "A Far West - Eas", "F Gul C A Wes - Eas", "F Key C A Wes - Eas"]
        game.order("westrealm", *orders)
        game.advance()
        with pytest.raises(OrderRefused, match="does not border"):
            game.order("westrealm", "A EAS - KEY")
        game.order("east", "A HIL - TOP")
        game.advance()
        assert game.legal("east")[:2] == ["A HIL B", "WAIVE"]
        game.order("east", "waive", "end")
        view = game.view("westrealm")
        assert (view["phase"], view["centers"]["WESTREALM"]) == ("S0008M", ["EAS", "KEY", "WES"])
        assert Simulation.imagine(view).view("westrealm") == view
    for line in ("audit", "map --all --svg a.svg", "replay --all --html a.html", "review --all"):
        assert empire(*line.split()).code == 0
    assert sql("empire.db", "PRAGMA user_version") == [(2,)]


def test_an_army_in_a_port_is_carried_and_carries_nothing(empire):
    with straits("WEST-REALM\nA KEY") as game:
        legal = game.legal("westrealm")
    assert {"A KEY - WES VIA", "F GUL C A KEY - WES"} <= set(legal)
    assert "A WES - EAS VIA" not in legal


def test_later_lines_change_a_map_and_one_with_nothing_new_stays_in_format_1(empire):
    changes = "RULE !BUILD_ANY\nDROP KEY\nEAST TOP\nUNITS\nA TOP\nBEGIN FALL 1870 MOVEMENT"
    with straits(changes, "empire.db") as game:
        view = game.view("east")
    assert (view["phase"], view["centers"]["EAST"]) == ("F1870M", ["HIL", "TOP"])
    assert view["units"] == {"EAST": ["A TOP"], "WESTREALM": ["A WES", "F GUL"]}
    assert sql("empire.db", "PRAGMA user_version") == [(1,)]


def test_nobody_plays_a_dummy(empire):
    with straits("HERMITS TOP\nDUMMY\nA TOP") as game:
        assert game.status(None)["awaiting"] == ["east", "westrealm"]
        game.order(None, "East: draw", "West-Realm: draw", "end")
        assert game.status(None)["outcome"]["winners"] == ["east", "westrealm"]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("USE absent", "absent.map"),
        ("USE mine", "only once"),
        ("LAND TOP ABUTS HIL XYZ", "XYZ"),
        ("LAND TOP HIL", "line 2 of mine.map"),
        ("LAND TOP ABUTS", "TOP does not have HIL"),
        ("Hello world", "line 2 of mine.map"),
        ("BEGIN SOON", "SPRING 1901"),
        ("VICTORY 3 4", "one number"),
        ("A TOP", "must follow"),
        ("UNPLAYED EAST", "at least two"),
        ("EAST\nF HIL", "F HIL"),
        ("#\n" * 10_000, "10,000 lines"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_map_says_what_is_wrong(empire, line, named):
    with pytest.raises(BadInput, match=named) as caught:
        straits(line)
    assert caught.value.code == "bad-board"


def test_a_spoiled_map_is_played_or_refused(empire):
    dice, words, played = random.Random(0), STRAITS.replace("\n", " \n ").split(" "), 0
    odd = [
        *words,
        "=",
        "(",
        "-",
        "-KEY",
        "KEY/NC",
        "DROP",
        "UNPLAYED",
        "ALL",
        "HOMES",
        "DUMMY",
        ",",
    ]
    for _ in range(300):
        spoiled = words.copy()
        for _ in range(dice.randint(1, 3)):
            spoiled[dice.randrange(len(words))] = dice.choice(odd)
        Path("spoiled.map").write_text(" ".join(spoiled))
        try:
            world = Simulation.create("diplomacy", options={"board": "spoiled.map"})
        except BadInput:
            continue
        played += bool(world.play_ai(2)["played"])
    assert 10 < played < 290


def test_every_board_of_the_package_is_played(package):
    paths = sorted(Path(package.__path__[0], "maps").glob("*.map"))
    assert len(paths) >= 14
    for path in paths:
        world = Simulation.create("diplomacy", seed="1", options={"board": path})
        seat = world.status(None)["awaiting"][0]
        assert world.order(seat, *world.legal(seat)[:-1])["applied"]
        assert world.stand_in(seat, "easy")["played"]


@pytest.mark.parametrize("name", ["ancmed", "modern"])
def test_random_play_agrees_with_the_package_and_imports(empire, package, name):
    boards = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/diplomacy_boards.py"))
    verdicts = boards["compare"](name, 2, 30)
    assert (verdicts["UNEXPLAINED"], verdicts["agree"] > 50) == (0, True)
    theirs, _ = boards["play"](name, 0, 15)
    package.utils.export.to_saved_game_format(theirs, "saved.json")
    assert "--set board" in empire("import", "saved.json").err
    assert empire("import", "saved.json", "--set", f"board={boards['MAPS']}/{name}.map").code == 0
    assert empire("view", "--all", "--json").json["units"] == boards["position"](theirs)["units"]


def test_the_packages_own_saved_games_import(package, tmp_path):
    paths = sorted(Path(package.__path__[0], "tests/network").glob("*.json"))
    assert len(paths) == 3
    for path in paths:
        with Game.import_from(path, tmp_path / f"{path.stem}.db") as game:
            assert game.audit()["ok"]
            assert (
                game.view("france")["phase"]
                == orjson.loads(path.read_bytes())["phases"][-1]["name"]
            )
