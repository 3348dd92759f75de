"""Tournaments as a bot's author uses them: gates, solo games, tallies, and functions in process."""

import threading
from collections import Counter
from pathlib import Path
from random import Random

import orjson
import pytest

from empire import BadInput, Game, run_tournament
from empire.arena import matches
from empire.arena.entrants import read_entrants
from empire.arena.standings import Scoreboard
from empire.arena.statistics import SequentialTest
from empire.ruleset import REGISTRY

from .test_tournament import SMALL, cluster, kept, played  # noqa: F401, the fixtures

QUICK = {"size": "24x20", "max_turns": 40}


def idle(question):
    return {"orders": ["end force"]}


def broken(question):
    raise RuntimeError("out of ideas")


def named(report, name):
    return next(each for each in report["standings"] if each["name"] == name)


def test_the_library_gives_the_commands_json(empire):
    printed = empire("tournament", "expert", "easy", "--games=4", *SMALL, "--jobs=1", "--json").json
    assert run_tournament(["expert", "easy"], games=4, **QUICK) == printed
    one, other = printed["standings"]
    assert one["elo"] == -other["elo"]
    for each in (one, other):
        assert each["paired_interval"][0] <= each["score"] <= each["paired_interval"][1]
        assert each["elo_interval"][0] <= each["elo"] <= each["elo_interval"][1]


def test_the_sequential_test_stops_at_the_same_game_for_any_jobs(empire):
    line = ["tournament", "expert", "idle=py:tests.test_workbench:idle", "--sprt=0,200", *SMALL]
    one, two = (empire(*line, "--json", f"--jobs={jobs}") for jobs in (1, 2))
    assert (one.code, one.json["sprt"]["verdict"]) == (0, "stronger")
    assert one.json == two.json
    assert one.json["games"] == 2 * one.json["sprt"]["trials"] < 60
    assert one.json["sprt"]["llr"] >= one.json["sprt"]["bounds"][1]


@pytest.mark.parametrize(("flags", "verdict"), [([], "not-stronger"), (["--games=4"], "undecided")])
def test_the_gate_is_shut_unless_the_first_is_stronger(empire, flags, verdict):
    reply = empire(
        "tournament", "easy", "easy", "--sprt=0,200", *SMALL, "--jobs=1", "--json", *flags
    )
    assert (reply.code, reply.json["error"]["code"]) == (1, "not-stronger")
    assert reply.json["sprt"]["verdict"] == verdict


@pytest.mark.parametrize("gate", ["--sprt=0,200", "--min-score=mine=0.6"])
def test_an_opponents_forfeits_lift_no_bot_past_a_gate(empire, gate):
    entrants = ["mine=py:tests.test_workbench:idle", "old=py:tests.test_workbench:broken"]
    reply = empire("tournament", *entrants, "--games=30", gate, *SMALL, "--jobs=1", "--json")
    mine = named(reply.json, "mine")
    assert (reply.code, mine["score"], mine["won_by_forfeit"]) == (1, 1, reply.json["games"])
    assert (mine["earned_score"], "forfeited" in reply.json["error"]["message"]) == (0, True)


def test_an_equal_that_fails_only_when_it_is_winning_is_not_beaten():
    entrants = read_entrants(["new=easy", "old=easy"])
    terms = matches.Terms(entrants, "deluxe", {}, "", 1, 1, False, None)
    board, dice = Scoreboard(terms, 2, SequentialTest(0, 50)), Random(0)
    pieces = dict.fromkeys(("new", "old"), dict.fromkeys(matches.DEEDS, ()))

    def game():
        winner = dice.choice("ab")
        result = {"game": 1, "turn": 1, "seats": {"a": "new", "b": "old"}, "pieces": pieces}
        if winner == "b" and dice.random() < 0.4:
            return result | {"outcome": None, "forfeit": {"name": "old", "message": "Too slow."}}
        return result | {"outcome": {"winners": [winner], "reason": "conquest"}, "forfeit": None}

    while not board.is_decided:
        board.add([game(), game()])
    assert board.report()["sprt"]["verdict"] == "not-stronger"


def test_a_bots_own_forfeits_count_against_it():
    report = run_tournament([broken, "easy"], sprt=(0, 200), **QUICK)
    assert report["sprt"]["verdict"] == "not-stronger"
    assert "RuntimeError: out of ideas" in report["first_forfeits"][0]["message"]


@pytest.mark.parametrize(
    ("flags", "seats"),
    [(["--rules=diplomacy", "--seats=7"], 7), (["--seats=3", "--size=30x20"], 3)],
)
def test_solo_gives_the_first_each_seat_in_turn(empire, flags, seats):
    line = ["tournament", "easy", "easy", "--solo", "--max-turns=2", "--jobs=1", "--json", *flags]
    report = empire(*line, f"--games={seats + 1}", "--out=out").json
    alone = [[n for n, name in enumerate(r["seats"].values()) if name == "easy"] for r in kept()]
    assert alone == [[seat] for seat in [*range(seats), 0]]
    assert sum(each["score"] for each in report["standings"]) == pytest.approx(1)
    equal = named(empire(*line).json, "easy")  # which plays whole worlds, so that luck cancels
    assert (equal["games"], equal["score"], equal["elo"]) == (21, 1 / seats, 0)


def pieces_on_the_board(view):
    held = [*view["units"].items(), *view["dislodged"].items()]
    return Counter(
        power.lower() for power, own in held for unit in own for _ in unit.split()[0].split("/")
    )


@pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
def test_what_was_built_and_lost_accounts_for_the_pieces(empire, rules):
    report = run_tournament(["standard", "easy"], 2, rules=rules, out="out", max_turns=30)
    change = Counter()
    for result in kept():
        with Game.open(f"out/game-{result['game']:04}.jsonl.gz") as game:
            first, last = (pieces_on_the_board(game.referee_view(at)) for at in (1, None))
        for seat, name in result["seats"].items():
            change[name] += last[seat] - first[seat]
    for each in report["standings"]:
        assert sum(each["built"].values()) - sum(each["lost"].values()) == change[each["name"]]
    lost, killed = (
        sum(sum(e[deed].values()) for e in report["standings"]) for deed in ("lost", "killed")
    )
    assert 0 < killed <= lost
    turns = sorted(result["turn"] for result in kept())
    assert [report["turns"]["shortest"], report["turns"]["longest"]] == turns


def test_in_deluxe_the_pieces_are_those_of_the_news_and_the_status(empire):
    expert = named(run_tournament(["expert", "easy"], 2, out="out", size="24x20"), "expert")
    built, lost, killed = Counter(), Counter(), Counter()
    for result in kept():
        seat = next(seat for seat, name in result["seats"].items() if name == "expert")
        with Game.open(f"out/game-{result['game']:04}.jsonl.gz") as game:
            built.update(item["type"] for item in game.log(seat) if item["kind"] == "built")
            lost += Counter(game.status(seat)["losses"])
            killed += Counter(game.status(seat)["kills"])
    assert (expert["built"], expert["lost"], expert["killed"]) == (built, lost, killed)
    assert min(built.total(), lost.total(), killed.total()) > 0


def test_in_1938_what_one_side_kills_the_other_loses():
    one, other = run_tournament(["expert", "standard"], 4, rules="drake")["standings"]
    assert one["built"]["population"] > 0
    assert Counter() < Counter(one["killed"]) <= Counter(other["lost"])


@pytest.mark.parametrize("rules", REGISTRY)
def test_games_that_are_not_kept_have_no_log_and_the_same_results(tmp_path, monkeypatch, rules):
    def first_legal(question):
        seen.append(question)
        return {"orders": ["end"] if rules != "drake" or question["view"]["throw"] else ["resign"]}

    terms = {"rules": rules, "max_turns": 8, **({"size": "24x20"} if rules == "deluxe" else {})}
    seen = []
    with_log = run_tournament([first_legal, "easy", "standard"], 2, out=tmp_path, **terms), seen
    monkeypatch.setattr(matches, "Log", None)
    seen = []
    assert (run_tournament([first_legal, "easy", "standard"], 2, **terms), seen) == with_log


@pytest.mark.parametrize("rules", ["deluxe", "diplomacy"])
def test_a_folder_of_the_released_empire_is_resumed_with_no_game_played_again(
    empire,
    played,  # noqa: F811
    rules,
):
    line = ["tournament", "easy", "easy", "--games=2", f"--rules={rules}", "--max-turns=12"]
    line += ["--jobs=1", "--out=out", "--json"]
    whole = empire(*line)
    for path in Path("out").glob("*.json"):
        fields = orjson.loads(path.read_bytes())
        new = ("pieces",) if "game" in fields else ("solo", "seats")
        path.write_bytes(orjson.dumps({k: v for k, v in fields.items() if k not in new}))
    played.clear()
    assert (empire(*line), played) == (whole, [])


def test_functions_play_alike_here_in_a_pool_and_on_a_cluster(cluster):  # noqa: F811
    order = "end force"
    entrants = {
        "closure": lambda question: {"orders": [order]},
        "named": f"py:{__file__.replace('test_workbench', 'passing_bot')}:play",
        "level": "easy",
    }
    here = run_tournament(entrants, 2, **QUICK)
    assert not here["first_forfeits"]
    assert run_tournament(entrants, 2, jobs=2, **QUICK) == here
    assert run_tournament(entrants, 2, scheduler=cluster.scheduler_address, **QUICK) == here


def test_a_function_that_cannot_travel_is_named():
    lock = threading.Lock()
    with pytest.raises(BadInput, match="cannot be sent to the workers"):
        run_tournament([lambda question: lock, "easy"], 2, jobs=2, **QUICK)


def test_entrants_without_names_are_given_them():
    report = run_tournament([idle, idle, lambda q: idle(q), ("mine", "easy")], 2, max_turns=1)
    assert {each["name"] for each in report["standings"]} == {"idle", "idle-2", "bot", "mine"}


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        *(({"sprt": bad}, "smaller first") for bad in ("5", "9,3", "1,1", "0,nan", "0,1e9", 7)),
        ({"entrants": ["easy"] * 3, "sprt": (0, 9)}, "two entrants"),
        ({"entrants": ["easy"] * 3, "solo": True}, "two entrants"),
        ({"entrants": ["easy", 7]}, "no entrant"),
        ({"entrants": "easy"}, "two entrants"),
        ({"solo": True, "games": 0}, "from 1"),
        ({"games": "4"}, "from 1"),
        ({"jobs": 0}, "from 1"),
        ({"seats": 7}, "7 seats"),
        ({"seats": 3, "rules": "diplomacy"}, "3 seats"),
    ],
)
def test_impossible_terms_are_refused(terms, words):
    with pytest.raises(BadInput, match=words):
        run_tournament(**{"entrants": ["easy", "easy"], "max_turns": 1} | terms)
