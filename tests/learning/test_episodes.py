"""Episodes end, are rewarded as they ended, and can be saved as games."""

import pytest

from empire import BadInput, Game
from empire.env import env, gym_env

from .episodes import SMALL, city, decisions, every_game, piece, play_out, take

# Red takes the last city of blue's with its first move.
DUEL = {
    "map": ["...", "...", "..."],
    "cities": [city("blue", 1, 0)],
    "units": [piece("red", "infantry", 0, 0)],
}
ONE_SIDED = {"combat.red": "advantage-3", "combat.blue": "impossible"}


def saved(made, folder, name="episode.db"):
    made.save(folder / name)
    return Game.open(folder / name)


@every_game
@pytest.mark.parametrize("choose", [None, min, max], ids=["random", "first", "last"])
def test_any_policys_episode_ends_and_is_saved_as_it_ended(rules, choose, tmp_path):
    made = env(rules, **SMALL[rules])
    made.reset(seed=5)
    endings = play_out(made, choose)
    assert list(endings) == made.possible_agents
    with saved(made, tmp_path) as game:
        assert game.audit()["ok"]
        assert len(list(game.replay(None))) > SMALL[rules]["max_turns"]
        for agent, (reward, terminated, truncated, info) in endings.items():
            assert game.view(agent) == made.view(agent)
            assert info["outcome"] == game.status(None)["outcome"]
            assert (terminated, truncated, info["outcome"]["reason"]) == (False, True, "turn-limit")
            winners = info["outcome"]["winners"]
            assert reward == (-1 if agent not in winners else len(winners) == 1)


@every_game
def test_an_episode_against_a_level_is_saved_at_any_point_and_plays_on(rules, tmp_path):
    learner = gym_env(rules, **SMALL[rules], opponent="easy")
    learner.reset(seed=1)
    learner.action_space.seed(0)
    for name, steps in (("start.db", 0), ("later.db", 4)):
        for _ in range(steps):
            learner.step(learner.action_space.sample())
        with saved(learner, tmp_path, name) as game:
            assert game.view(learner.seat) == learner.view()
            assert {player["kind"] for player in game.players} == {"human", "easy"}
            assert game.stand_in(learner.seat)["played"] == 1
            assert game.audit()["ok"]


def test_saving_replaces_no_file(tmp_path):
    made = env(scenario=DUEL)
    made.reset()
    (tmp_path / "mine").write_text("mine")
    with pytest.raises(BadInput) as error:
        made.save(tmp_path / "mine")
    assert (error.value.code, (tmp_path / "mine").read_text()) == ("file-exists", "mine")


def test_a_win_is_a_termination():
    made = env(scenario=DUEL, options=ONE_SIDED)
    made.reset(seed=1)
    take(made, "move e")
    info = {"turn": 1, "outcome": {"winners": ["red"], "reason": "conquest"}}
    assert play_out(made) == {"red": (1, True, False, info), "blue": (-1, True, False, info)}


def test_a_seat_that_is_put_out_finishes_at_once_and_the_rest_play_on():
    scenario = DUEL | {"cities": [city("blue", 1, 0), city("green", 2, 2)]}
    made = env("deluxe", ONE_SIDED, scenario, 3, ["red", "blue", "green"])
    made.reset(seed=1)
    take(made, "move e")
    assert made.agent_selection == "blue"
    assert made.last()[1:] == (-1, True, False, {"turn": 1, "outcome": None})
    made.step(None)
    assert (made.agents, made.rewards) == (["red", "green"], {"red": 0, "green": 0})
    assert [ending[:3] for ending in play_out(made, min).values()] == [(0, False, True)] * 2


def test_a_learner_that_is_beaten_before_it_decides_is_told_at_its_first_step():
    learner = gym_env(scenario=DUEL, options=ONE_SIDED, seat="blue", opponent="expert")
    observation, _ = learner.reset(seed=1)
    assert observation["action_mask"].nonzero()[0].tolist() == [0]
    assert learner.action_masks().nonzero()[0].tolist() == [0]
    assert learner.step(0)[1:4] == (-1, True, False)


def test_only_seats_with_pieces_and_no_level_are_agents():
    scenario = {"units": {"FRANCE": ["A PAR"], "ITALY": ["A ROM"], "RUSSIA": ["A MOS"]}}
    scenario["phase"] = "S1901M"
    scenario["centers"] = {"FRANCE": ["PAR"], "ITALY": ["ROM"], "RUSSIA": ["MOS"]}
    assert env("diplomacy", scenario=scenario).possible_agents == ["france", "italy", "russia"]
    made = env("diplomacy", scenario=scenario, players=["italy", "russia"], max_turns=4)
    made.reset(seed=1)
    assert {agent for agent, _ in decisions(made)} == {"italy", "russia"}


def test_with_no_limit_named_an_episode_still_ends():
    made = env(scenario=DUEL | {"map": ["..~", "~~~", "~~~"]}, render_mode="ansi")
    made.reset(seed=1)
    assert made.render() == "Turn 1: red decides for I1. Open: 0 (pass), 3 (move e), 11 (airbase)."
    assert play_out(made, min)["red"][2]
    assert made.render() == "Turn 300: blue wins (turn-limit)"
