"""Games to and from the `diplomacy` package."""

import random
from pathlib import Path

import orjson
import pytest

from empire import Game

from ..games import POWERS

# The package's own imports raise these.
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.fixture
def package():
    return pytest.importorskip("diplomacy.utils.export")


def forces(table):
    standing = {power: sorted(u for u in own if u[0] != "*") for power, own in table.items()}
    return {power: own for power, own in standing.items() if own}


def position(game):
    view = game.referee_view()
    return [view[field] for field in ("phase", "units", "dislodged", "centers")]


def export_a_game(turns, **settings):
    players = [f"{power}:easy" for power in POWERS]
    with Game.create(None, "diplomacy", players, seed="2", **settings) as game:
        game.say("france", ["italy"], "Piedmont stays empty")
        game.say("italy", ["all"], "Peace")
        game.play_ai(turns=turns)
        game.export("saved.json", "diplomacy")
        return orjson.loads(Path("saved.json").read_bytes()), position(game), game.status(None)


def test_the_package_loads_our_game_and_agrees_with_every_phase(empire, package):
    saved, ours, _ = export_a_game(30)
    loaded = package.from_saved_game_format(saved)
    assert (loaded.get_current_phase(), forces(loaded.get_units())) == (ours[0], ours[1])
    theirs = package.Game()
    for phase in saved["phases"]:
        assert theirs.get_current_phase() == phase["name"]
        assert forces(theirs.get_units()) == forces(phase["state"]["units"])
        for power, orders in phase["orders"].items():
            theirs.set_orders(power, orders or [])
        theirs.process()


@pytest.mark.parametrize("limit", [None, 7])
def test_export_then_import_keeps_position_messages_and_winners(empire, package, limit):
    saved, ours, status = export_a_game(12, max_turns=limit)
    assert package.from_saved_game_format(saved).is_game_done == bool(limit)
    with Game.import_from("saved.json", "copy.db") as game:
        assert position(game) == ours
        assert game.audit()["ok"]
        heard = [item["message"] for item in game.log("russia") if item["kind"] == "message"]
        outcome = game.status(None)["outcome"]
    assert heard == ["Peace", "Agreed: peace until the end of 1902. We have no quarrel."]
    assert (outcome and outcome["winners"]) == (status["outcome"] and status["outcome"]["winners"])


def test_a_game_of_the_package_with_missing_orders_and_a_draw_imports(empire, package):
    theirs, dice = package.Game(), random.Random(0)
    for _ in range(25):
        possible = theirs.get_all_possible_orders()
        for power, places in theirs.get_orderable_locations().items():
            # The package lets a VIA with no convoy go by land, against DATC 6.G.8.
            moves = ([o for o in sorted(possible[at]) if "VIA" not in o] for at in places)
            if theirs.phase_type != "A" or dice.random() < 0.5:
                theirs.set_orders(power, [dice.choice(orders) for orders in moves if orders])
        theirs.process()
    theirs.draw(["FRANCE", "ITALY"])
    Path("saved.json").write_bytes(orjson.dumps(package.to_saved_game_format(theirs), default=str))
    assert empire("import", "saved.json").code == 0
    view = empire("view", "--json").json
    assert view["units"] == forces(theirs.get_units())
    assert view["outcome"] == {"winners": ["france", "italy"], "reason": "draw"}


def test_an_import_that_differs_names_the_phase_and_the_unit(empire):
    saved, *_ = export_a_game(3)
    saved["phases"][1]["state"]["units"]["TURKEY"][0] = "A SYR"
    Path("saved.json").write_bytes(orjson.dumps(saved))
    reply = empire("import", "saved.json")
    assert (reply.code, Path("empire.db").exists()) == (1, False)
    assert all(word in reply.err for word in ("F1901M", "S1901M", "TURKEY A SYR"))


@pytest.mark.parametrize(
    ("saved", "named"),
    [
        ({"phases": []}, "phases[0]"),
        ({"phases": [], "map": "ancmed"}, "ancmed"),
        ({"phases": [{"name": "S1901M", "state": {"units": {}}}]}, "state.centers"),
    ],
)
def test_a_malformed_saved_game_names_its_field(empire, saved, named):
    Path("saved.json").write_bytes(orjson.dumps(saved))
    reply = empire("import", "saved.json")
    assert (reply.code, named in reply.err) == (2, True)


def test_only_the_standard_game_is_exported(empire):
    empire("new", "--rules", "calhamer")
    assert empire("export", "saved.json", "--format", "diplomacy").code == 2


def phase(name, units, centers, orders=None):
    return {"name": name, "state": {"units": units, "centers": centers}, "orders": orders or {}}


def test_an_idle_retreat_phase_and_a_via_by_land_import(empire):
    before, after = (
        {"FRANCE": ["PAR"], "ITALY": ["ROM"]},
        {"FRANCE": ["PAR", "BEL"], "ITALY": ["ROM"]},
    )
    moved = {"FRANCE": ["A BEL"]}
    phases = [
        phase("F1901M", {"FRANCE": ["A PIC"]}, before, {"FRANCE": ["A PIC - BEL VIA"]}),
        phase("F1901R", moved, before),
        phase("W1901A", moved, after),
    ]
    Path("saved.json").write_bytes(orjson.dumps({"phases": phases, "rules": ["BUILD_ANY"]}))
    assert "A BEL is recorded" in empire("import", "saved.json", "--set", "via=convoy").err
    assert empire("import", "saved.json").code == 0
    view = empire("view", "--as", "france", "--json").json
    assert (view["phase"], view["via"], view["builds"]) == ("W1901A", "land", "anywhere")
    empire("export", "again.json", "--format", "diplomacy")
    assert empire("import", "again.json", "-g", "again.db").code == 0
    assert empire("view", "--as", "france", "--json", "-g", "again.db").json == view


def test_the_last_save_of_an_appended_file_is_read(empire, package):
    theirs = package.Game()
    for _ in range(3):
        theirs.process()
        package.to_saved_game_format(theirs, "saved.json")
    assert empire("import", "saved.json", "--json").json["turn"] == 4
    package.to_saved_game_format(package.Game(game_id="other"), "saved.json")
    assert "'other'" in empire("import", "saved.json", "-g", "b.db").err
    for number, (wanted, turn) in enumerate([("other", 1), ("1", 4)]):
        chosen = ("--set", f"game={wanted}", "-g", f"{number}.db", "--json")
        assert empire("import", "saved.json", *chosen).json["turn"] == turn
    Path("saved.json").write_bytes(Path("saved.json").read_bytes()[:-9])
    assert "Save 4" in empire("import", "saved.json", "-g", "b.db").err
    assert not Path("b.db").exists()


def test_only_a_saved_game_takes_options(empire):
    empire("new", "--rules", "diplomacy")
    empire("export", "ours.jsonl")
    for source in ("ours.jsonl", "empire.db"):
        reply = empire("import", source, "--set", "via=land", "-g", "copy.db", "--json")
        assert reply.json["error"]["code"] == "bad-option"
