"""Weights as data, and the tuner that fits them."""

import sys
from pathlib import Path
from random import Random

import orjson
import pytest

from empire import BadInput, Simulation, run_tournament
from empire.arena import tuning, venues
from empire.deluxe.ruleset import Deluxe
from empire.diplomacy.ai.weights import TUNING as DIPLOMACY
from empire.play.playable import table_of
from empire.ruleset import Setting

TUNING = Deluxe().tuning()
QUICK = {"size": "24x20", "max_turns": 60}
LISTLESS = {"base": "master", "neutral_need": 0, "enemy_need": 0}


def test_two_sets_of_weights_meet_and_the_same_set_is_the_same_player(empire):
    Path("same.json").write_bytes(orjson.dumps(dict(TUNING.levels["master"])))
    line = ["tournament", "new=master:same.json", "master", "--size=24x20", "--games=6", "--jobs=1"]
    assert [each["score"] for each in empire(*line, "--json").json["standings"]] == [0.5, 0.5]
    one, other = run_tournament({"mine": LISTLESS, "own": "master"}, 6, **QUICK)["standings"]
    assert one["built"] != other["built"]


def test_the_command_reads_a_file_of_weights_once(empire, monkeypatch):
    read = []
    monkeypatch.setattr(
        "empire.arena.entrants.read_json", lambda path: read.append(path) or LISTLESS
    )
    line = ["tournament", "mine=master:mine.json", "easy", "easy", "--size=24x20", "--games=2"]
    standings = empire(*line, "--max-turns=1", "--jobs=1", "--json").json["standings"]
    assert {each["name"] for each in standings} == {"mine", "easy", "easy-2"}
    assert read == [Path("mine.json")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"base": "master", "patience": "long"}', "patience is 'long'"),
        ('{"base": "master", "patience": 4.5}', "patience is 4.5"),
        ('{"base": "master", "patience": true}', "patience is True"),
        ('{"base": "master", "patience": -1}', "patience is -1"),
        ('{"base": "master", "patiense": 9}', "did you mean patience"),
        ('{"base": ["master"]}', "base is"),
        ('{"patience": 9}', f"{next(n for n in TUNING.ranges if n != 'patience')} is missing"),
        ("[1]", "no object of weights"),
        ('{"base": "mas', "not JSON"),
    ],
)
def test_a_damaged_file_of_weights_is_refused_with_the_fields_name(empire, text, words):
    Path("mine.json").write_text(text)
    reply = empire("tournament", "mine=master:mine.json", "easy")
    assert (reply.code, words in reply.err, "mine.json" in reply.err) == (2, True, True)


@pytest.mark.parametrize(
    ("entrant", "words"),
    [
        ("mine=expert:mine.json", "Only the master"),
        ("master:mine.json", "NAME=master:FILE.json"),
        ("mine=Master:mine.json", "no object of weights"),
    ],
)
def test_weights_that_are_given_wrongly_are_explained(empire, entrant, words):
    Path("mine.json").write_text("[]")
    reply = empire("tournament", entrant, "easy")
    assert (reply.code, words in reply.err) == (2, True)


def test_a_game_without_weights_says_so(monkeypatch):
    monkeypatch.delattr("empire.drake.ruleset.Drake.tuning")
    with pytest.raises(BadInput, match="takes weights"):
        run_tournament({"mine": {"base": "master"}, "easy": "easy"}, rules="drake")


def test_a_folder_is_not_shared_with_other_weights(tmp_path):
    def run(patience):
        entrants = {"mine": {"base": "master", "patience": patience}, "easy": "easy"}
        return run_tournament(entrants, 2, out=tmp_path, size="24x20", max_turns=2)

    assert run(9) == run(9)
    with pytest.raises(BadInput, match="differs in its weights"):
        run(10)


@pytest.mark.parametrize("ends", ["least", "most", "mixed"])
def test_any_weights_within_their_ranges_play(ends):
    sim = Simulation.create(players=["a:master", "b:master"], seed=ends, options={"size": "40x30"})
    for seat in range(2):
        table_of(sim).now().weights[seat] = {
            name: span[(index + seat) % 2 if ends == "mixed" else ends == "most"]
            for index, (name, span) in enumerate(TUNING.ranges.items())
        }
    assert sim.play_ai(turns=150)["played"] > 20


@pytest.fixture
def fit(monkeypatch, tmp_path):
    pytest.importorskip("cmaes")
    rivals = {name: style for name, style in TUNING.rivals.items() if style != tuning.EACH_OTHER}
    small = TUNING._replace(rivals=rivals, settings=[Setting(2, {"size": "20x20"}, 40)])
    monkeypatch.setattr(Deluxe, "tuning", lambda self: small)
    (tmp_path / "start.json").write_bytes(orjson.dumps(LISTLESS))

    def run(folder, generations, *flags):
        words = [tmp_path / folder, f"--generations={generations}", "--population=6", "--worlds=3"]
        words += [f"--start={tmp_path}/start.json", "--only=neutral_need,enemy_need", "--jobs=1"]
        code = tuning.main([*map(str, words), *flags])
        return code or orjson.loads((tmp_path / folder / "weights.json").read_bytes())

    return run


def test_the_search_finds_the_best_weights_through_noise():
    pytest.importorskip("cmaes")
    dice, names = Random(0), ("patience", "ferry_dullness", "air_beat_cost")
    spans = {name: TUNING.ranges[name][1] - TUNING.ranges[name][0] for name in names}
    best = {name: TUNING.ranges[name][0] + spans[name] * n // 4 for n, name in enumerate(names, 2)}
    search = tuning.Search(tuning.Fit("deluxe", "x", TUNING.levels["expert"], [*best], 24, 1, 0.15))

    def miss(weights):
        return sum(abs(weights[name] - best[name]) / spans[name] for name in best)

    before = miss(search.best)
    for _ in range(25):
        search.learn([dice.gauss(-miss(weights), 0.1) for weights in search.propose()])
    assert miss(search.best) < 0.15 < before / 3


def test_an_easy_heat_gives_its_candidates_no_advantage():
    pytest.importorskip("cmaes")
    fit = tuning.Fit("deluxe", "x", TUNING.levels["expert"], ["patience", "rear"], 16, 1, 0.15)
    plain, lopsided = tuning.Search(fit), tuning.Search(fit)
    for search, bonus in ((plain, 0), (lopsided, 64)):
        for _ in range(3):
            scores = [weights["patience"] for weights in search.propose()]
            search.learn([score + bonus * (place < 8) for place, score in enumerate(scores)])
    assert lopsided.best == plain.best != fit.start


@pytest.mark.parametrize(("reason", "credit"), [("turn-limit", 0.9), ("conquest", 1)])
def test_a_game_cut_short_is_shared_by_holdings(reason, credit):
    seats, outcome = {"a": "candidate", "b": "rival"}, {"winners": ["a"], "reason": reason}
    result = {"seats": seats, "outcome": outcome, "forfeit": None, "holdings": {"a": 6, "b": 2}}
    assert tuning._credits(result)["candidate"] == credit


def test_in_self_play_each_candidate_takes_each_seat_with_the_leagues_fixed_weights():
    start, fixed = DIPLOMACY.levels["start"], DIPLOMACY.fixed
    fit = tuning.Fit("diplomacy", "x", start, ["envy", "unit"], 14, 1, 0.1, 7)
    games = list(tuning._games(fit, 0, [{**start, "envy": envy} for envy in range(14)]))
    seated = [(s, each.weights["envy"]) for game in games for s, each in enumerate(game.entrants)]
    assert sorted(seated) == [(seat, envy) for seat in range(7) for envy in range(14)]
    assert all(fixed.items() <= each.weights.items() for game in games for each in game.entrants)
    assert fixed["rounds"] < start["rounds"]


def test_the_tuner_resumes_to_the_same_result(fit, monkeypatch):
    whole = fit("whole", 4)
    assert whole | {"neutral_need": 0, "enemy_need": 0} == {
        **TUNING.levels["master"],
        "neutral_need": 0,
        "enemy_need": 0,
    }
    assert fit("pool", 4, "--jobs=2") == whole
    fit("halves", 3)
    games, play_match = [], venues.play_match
    monkeypatch.setattr(venues, "play_match", lambda *a: games.append(a) or play_match(*a))
    assert (fit("halves", 4), len(games)) == (whole, 6 * 3 * 2)


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("--seed=other", "another fit"),
        ("--only=nope,patience", "no weight"),
        ("--spread=0", "spread"),
    ],
)
def test_the_tuner_refuses_what_it_cannot_use(fit, capsys, flag, words):
    fit("folder", 1)
    assert (fit("folder", 2, flag), words in capsys.readouterr().err) == (2, True)


def test_the_tuner_names_its_missing_extra(fit, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "cmaes", None)
    assert (fit("folder", 1), "`tune` extra" in capsys.readouterr().err) == (2, True)
