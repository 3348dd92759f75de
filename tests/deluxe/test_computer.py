"""The computer players. How strong they are is measured in benchmarks/."""

import pytest

from empire import Game
from empire.ruleset import LEVELS

from .drawn import city, drawn, told, unit, units


def war(*levels, seed="1", path=None, **options):
    players = [f"{name}:{level}" for name, level in zip("abcdef", levels, strict=False)]
    return Game.create(path, players=players, seed=seed, options=options)


def against_a_passive_seat(game, level, turns):
    while (status := game.status(None))["awaiting"] and status["turn"] <= turns:
        game.stand_in(game.players[0]["name"], level)
        game.advance()
    return game


def orders(game):
    return [item["text"] for item in game.log("red") if item["kind"] == "order"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("wetness", [0, 60, 100])
def test_every_level_conquers_a_passive_seat_and_crashes_no_aircraft(level, wetness):
    game = against_a_passive_seat(war("human", "human", size="40x30", wetness=wetness), level, 500)
    assert game.status(None)["outcome"] == {"winners": ["a"], "reason": "conquest"}
    assert [item for item in told(game, "lost", "a") if item["cause"] == "fuel"] == []


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_builds_a_ship_and_ferries_troops(level):
    game = against_a_passive_seat(drawn("O . ~ ~ ~ ~ ~ ~ ^ ^ o"), level, 150)
    assert game.status(None)["outcome"]["winners"] == ["red"]
    assert told(game, "boarded") + told(game, "loaded")


@pytest.mark.parametrize(
    "options",
    [
        {"size": "30x20"},
        {"size": "50x20", "wetness": 95, "touch_and_go": True},
        {"size": "20x40", "wetness": 5, "roughness": 100, "garrison_defends": True},
        {"size": "40x30", "production.a": "advantage-3", "combat.b": "impossible"},
    ],
    ids=str,
)
def test_six_computers_are_never_refused(options):
    game = war(*LEVELS, *LEVELS, **options)
    game.play_ai(turns=150)
    assert game.audit()["ok"]
    assert sum(sum(each["kills"].values()) for each in game.status(None)["reports"].values()) > 20


@pytest.mark.parametrize("seed", range(20))
def test_the_computer_is_never_refused_in_a_melee_of_every_piece(seed):
    game = drawn(
        """
        OTIF A  .  &i ^  oda
        CF   ~M s  I  =a .
        TAI  D  ~f *  hm tii
        S    B  r  HF .  cf
        """,
        seed=str(seed),
        players=["red:expert", f"blue:{LEVELS[seed % 3]}"],
        options={"touch_and_go": seed % 2 == 0},
    )
    game.play_ai(turns=12)
    assert game.audit()["ok"]


def test_fifty_turns_in_one_process_equal_fifty_separate_runs(tmp_path):
    with war("expert", "expert", path=tmp_path / "one.db", size="50x30") as game:
        game.play_ai(turns=80)
        game.fork(tmp_path / "many.db").close()
        game.play_ai(turns=50)
        in_one = game.audit()
        assert any(row["data"].get("fleets") for row in game.log(None) if row["kind"] == "memo")
    for _ in range(50):
        with Game.open(tmp_path / "many.db") as game:
            assert game.play_ai()["played"] == 2
    with Game.open(tmp_path / "many.db") as game:
        assert game.audit() == in_one


def test_the_expert_declines_bad_odds_that_easy_takes():
    fights = {}
    for level in ("easy", "expert"):
        game = drawn("O I b")
        game.stand_in("red", level)
        fights[level] = len(told(game, "attacked"))
    assert fights == {"easy": 1, "expert": 0}


def test_the_expert_prefers_a_transport_for_its_likely_cargo():
    game = drawn("d D t")
    assert game.hint("red")[0] == "move D1 e"


def test_the_expert_bombards():
    assert drawn("R i .").hint("red")[0] == "move R1 e"


def test_the_expert_bombs_a_port_where_it_saw_a_ship_but_not_just_any_city():
    assert drawn("O M o r").hint("red")[0] == "move M1 e"
    assert "move M1 e" not in drawn("O M o ~").hint("red")


def test_the_expert_sends_enough_troops_to_each_city_and_no_more():
    game = drawn("""
        . . . . . . . . . . . .
        * . I I . . . . . . H *
        . . I I . . . . . . . .
    """)
    game.stand_in("red", "expert")
    before = {"I1": 2, "I2": 3, "I3": 2, "I4": 3}
    west = [name for name, x in before.items() if unit(game, name)["at"][0] < x]
    assert west == ["I1", "I3"]


def test_the_expert_defends_from_outside():
    game = drawn("OII . i . .\n. . . . .")
    game.stand_in("red", "expert")
    assert [each["at"][0] for each in units(game).values()] == [1, 1]


def test_the_experts_transport_keeps_clear_of_a_warship():
    drawing = """
        ~ ~ ~  ~ ~ ~ ~ ~ ~ ~
        ~ ~ ~  ~ ~ ~ ~ ~ ~ ~
        ~ ~ ~  ~ ~ ~ ~ ~ ~ ~
        H ~ TIIIIII ~ ~ s H ~ * ~
        ~ ~ ~  ~ ~ ~ ~ ~ ~ ~
    """
    reached = {}
    for level in ("standard", "expert"):
        game = drawn(drawing)
        game.stand_in("red", level)
        x, y = unit(game, "T1")["at"]
        reached[level] = max(abs(x - 5), abs(y - 3))
    assert reached["standard"] <= 2 < reached["expert"]


def test_the_expert_never_throws_away_work():
    game = war("expert", "standard", size="40x30")
    game.play_ai(turns=120)
    fresh = set()
    builds = 0
    for item in game.log("a"):
        if item["kind"] in ("built", "captured"):
            fresh.add((item["turn"], *item["at"]))
        elif item["kind"] == "building" and item["turn"] > 1:
            assert (item["turn"], *item["at"]) in fresh
            builds += 1
    assert 5 < builds < len(fresh) / 2


def test_a_hint_changes_nothing_and_is_the_same_whatever_the_dice():
    games = [drawn("OA . * i .\nI . . . .", seed=str(seed)) for seed in range(6)]
    before = games[0].audit()
    hints = [game.hint("red") for game in games]
    assert hints == [hints[0]] * 6
    assert games[0].advice("red", "A1")[0]["reason"].endswith("%")  # so there is a fight in it
    assert games[0].audit() == before
    assert city(games[0], [2, 0])["owner"] is None


def test_a_hint_is_what_the_master_does_until_something_turns_up():
    game = drawn("OTIIA . ~ ~ ~ H *")
    hint = game.hint("red")
    game.stand_in("red", "master")
    assert hint == orders(game)
    assert len(hint) > 2
