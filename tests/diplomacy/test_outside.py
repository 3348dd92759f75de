"""Cases that others wrote, from the folder that EMPIRE_OUTSIDE_CASES names."""

import orjson
import pytest

from empire import Game, OrderRefused, adjudicate
from empire.diplomacy.world.atlas import standard_atlas

from ..games import POWERS
from .cases import outside, outside_lines


def unexpected(cases, rules="diplomacy", **options):
    return [
        (case, step)
        for case in cases
        for step, judged in zip(
            case["steps"], adjudicate(case, rules, options)["steps"], strict=True
        )
        if "differences" in judged
    ]


@pytest.mark.parametrize(
    ("name", "rules", "count"),
    [("datc.jsonl", "diplomacy", 165), ("calhamer.jsonl", "calhamer", 15)],
)
def test_every_case(name, rules, count):
    cases = outside_lines(name)
    assert len(cases) >= count
    assert [case["id"] for case, _ in unexpected(cases, rules)] == []


def test_every_phase_of_the_real_games():
    games = outside_lines("games.jsonl")
    assert sum(len(game["steps"]) for game in games) >= 1360
    assert [game["id"] for game, _ in unexpected(games, disorder="home")] == []
    # Some records end in a winter with no orders, whose removals follow the older rule.
    for game, step in unexpected(games):
        assert (step is game["steps"][-1], step["phase"][0], step["orders"]) == (True, "W", {})


def test_the_real_games_can_be_played_order_by_order():
    for case in outside_lines("games.jsonl")[:5]:
        with Game.create(None, "diplomacy", POWERS, options={"disorder": "home"}) as game:
            for step in case["steps"]:
                view = game.referee_view()
                if view["phase"] == step["phase"]:
                    for seat in view["awaiting"]:
                        game.order(seat, *step["orders"].get(seat.upper(), []), "end")
            assert game.referee_view()["units"] == case["steps"][-1]["expect"]["units"]


def test_the_saved_games_import(tmp_path):
    paths = sorted(outside("saved").glob("*.json"))
    assert paths
    for path in paths:
        last = orjson.loads(path.read_bytes())["phases"][-1]
        with Game.import_from(path, tmp_path / f"{path.stem}.db") as game:
            assert game.audit()["ok"]
            assert game.referee_view()["phase"] == last["name"]


def test_all_the_real_games_import_and_audit(tmp_path):
    paths, rulings = sorted(outside("saved/real").glob("*.json")), []
    assert len(paths) >= 40
    for path in paths:
        last = orjson.loads(path.read_bytes())["phases"][-1]["state"]
        with Game.import_from(path, tmp_path / f"{path.stem}.db") as game:
            assert game.audit()["ok"]
            view = game.view("france")
        assert view["units"] == {power: sorted(own) for power, own in last["units"].items() if own}
        rulings.append(view.get("intent"))
    assert rulings.count("via") == 1


def stage(means, phase):
    """A scenario in which France can give the order."""
    words = means.split()
    units = [f"{kind} {words[n + 1]}" for n, kind in enumerate(words) if kind in ("A", "F")]
    if phase == "M":
        return {"phase": "S1901M", "units": {"FRANCE": units + ["F NTH"] * ("VIA" in words)}}
    if phase == "R":
        return {"phase": "S1901R", "units": {}, "dislodged": {"FRANCE": units}}
    if "D" in words:
        units = {"FRANCE": [*units, "A PAR"]}
        return {"phase": "W1901A", "units": units, "centers": {"FRANCE": ["PAR"]}}
    return {"phase": "W1901A", "units": {}}


def test_every_spelling():
    homes = standard_atlas().document["powers"]
    misread = []
    for line in outside_lines("spellings.jsonl"):
        means = line["means"]
        owners = [power for power in homes if means[2:5] in homes[power]["home"]]
        seat = owners[0].lower() if means.endswith(" B") else "france"
        with Game.create(None, "diplomacy", scenario=stage(means, line["phase"])) as game:
            try:
                game.order(seat, line["typed"])
            except OrderRefused as refusal:
                misread.append(refusal.message)
            if game.view(seat)["orders"] != [means]:
                misread.append(line["typed"])
    assert misread == []


def test_our_board_has_the_same_facts():
    ours = standard_atlas().document["provinces"]
    theirs = orjson.loads(outside("map-standard.json").read_bytes())["provinces"]
    assert ours.keys() == theirs.keys()
    for code, entry in ours.items():
        fleet = {f"{code}/{coast}": codes for coast, codes in entry.get("coasts", {}).items()}
        fleet |= {code: entry["fleet"]} if "fleet" in entry else {}
        facts = (entry.get("center", False), entry.get("army", []), fleet)
        assert facts == tuple(theirs[code][field] for field in ("center", "army", "fleet"))
