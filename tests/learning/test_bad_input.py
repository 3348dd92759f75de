"""Each mistake gets an error that names the next step, and changes nothing."""

import subprocess
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from empire import BadInput, OrderRefused
from empire.env import env, gym_env

from .episodes import SMALL, city, every_game, play_out

both = pytest.mark.parametrize("make", [env, gym_env])


def refusal(call, *arguments, kind=BadInput, **named):
    with pytest.raises(kind) as error:
        call(*arguments, **named)
    return f"{error.value.code}: {error.value}"


@both
@every_game
def test_a_masked_action_is_refused_with_those_that_are_open(make, rules):
    made = make(rules, **SMALL[rules])
    made.reset(seed=1)
    mask = made.action_masks if make is gym_env else lambda: made.last()[0]["action_mask"]
    before, action = mask(), mask().argmin()
    message = refusal(made.step, action, kind=OrderRefused)
    assert message.startswith(f"masked-action: Action {action} ({made.action_names[action]})")
    assert "`action_mask` is 1: 0 (pass), " in message
    assert data_equivalence(mask(), before)
    made.step(0)


@both
@pytest.mark.parametrize("action", [-1, 22, 2**70, None, 1.0, "pass", [0], np.zeros(2, int)])
def test_what_is_no_action_is_refused(make, action):
    made = make(**SMALL["deluxe"])
    made.reset(seed=1)
    assert refusal(made.step, action).startswith(
        "bad-action: An action is a whole number from 0 to 21"
    )


def test_nothing_works_outside_an_episode(tmp_path):
    many, one = (make(**SMALL["deluxe"], render_mode="ansi") for make in (env, gym_env))
    calls = [many.last, many.agent_iter, many.render, one.render, one.action_masks, one.view]
    calls += [lambda: many.step(0), lambda: one.step(0), lambda: many.observe("red")]
    calls += [lambda: many.save(tmp_path / "a.db"), lambda: one.save(tmp_path / "b.db")]
    needed = "needs-reset: No episode is under way. Call `reset()` to begin one."
    assert set(map(refusal, calls)) == {needed}
    many.reset(seed=1)
    play_out(many, min)
    one.reset(seed=1)
    while not any(one.step(0)[2:4]):
        pass
    assert refusal(many.step, 0) == refusal(one.step, 0) == needed


def test_an_agent_must_be_one_and_take_no_action_once_it_has_finished():
    made = env(options={"size": "20x20"}, max_turns=1)
    made.reset(seed=1)
    for call in (made.observe, made.action_space, made.observation_space, made.view):
        assert refusal(call, "green").endswith("The agents are: red, blue.")
    while not made.last()[3]:
        made.step(0)
    assert refusal(made.step, 0) == "bad-action: red has finished. Retire it with `step(None)`."
    assert 'render_mode="ansi"' in refusal(made.render)


@both
@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"rules": "chess"}, "unknown-rules"),
        ({"rules": None}, "unknown-rules"),
        ({"options": {"sise": "30x20"}}, "bad-option"),
        ({"options": {"size": "3x2"}}, "bad-option"),
        ({"options": "size=30x20"}, "bad-option"),
        ({"max_turns": 0}, "bad-option"),
        ({"max_turns": "9"}, "bad-option"),
        ({"players": "red"}, "bad-player"),
        ({"players": 3}, "bad-player"),
        ({"players": ["red:easy", "blue:easy"]}, "bad-player"),
        ({"scenario": {"map": ["?"]}}, "bad-scenario"),
        ({"scenario": {"map": ["..."] * 3, "cities": [city("red", 0, 0)]}}, "bad-scenario"),
        ({"scenario": "nowhere.json"}, "no-such-file"),
    ],
)
def test_a_bad_option_is_refused_at_once(make, arguments, code):
    assert refusal(make, **arguments).startswith(f"{code}: ")


@both
@pytest.mark.filterwarnings("ignore:.*not in the possible render_modes")  # Gymnasium says so too
def test_an_unknown_render_mode_is_refused(make):
    assert refusal(make, render_mode="human").startswith('bad-option: Give render_mode "ansi"')


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"opponent": "brutal"}, "Use one of: easy, standard, expert"),
        ({"seat": "green"}, "The seats are: red, blue"),
        ({"players": ["red", "blue"]}, "Give every other seat a level"),
        ({"players": ["red", "blue:easy"], "opponent": "expert"}, "Leave out `seat` and"),
    ],
)
def test_there_is_one_learner_against_levels(arguments, told):
    assert told in refusal(gym_env, **SMALL["deluxe"], **arguments)


@both
@pytest.mark.parametrize("seed", [-1, "7", 1.5])
def test_a_seed_is_a_whole_number(make, seed):
    assert refusal(make(**SMALL["deluxe"]).reset, seed=seed).startswith("bad-option: Give a whole")


def python(code, folder):
    return subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("missing", ["numpy", "gymnasium", "pettingzoo"])
def test_a_missing_extra_is_named(missing, tmp_path):
    run = python(f"import sys; sys.modules[{missing!r}] = None; import empire.env", tmp_path)
    assert f"empire.env needs {missing}. Install Empire with its `learn` extra" in run.stderr


NOTHING_ELSE = """
import atexit, importlib, pathlib, sys

def check():
    names = [name for name in sys.modules if name.endswith(".decisions")]
    print(names + sorted({"empire.env", "numpy", "gymnasium", "pettingzoo"} & sys.modules.keys()))

import empire
check()
atexit.register(check)
from empire_cli import launch
for command in ("new --size 20x20", "end", "ai", "map", "audit", "tournament --help"):
    sys.argv[1:] = command.split()
    assert launch._run() == 0, command
for package in map(sys.modules.get, ("empire", "empire_cli")):  # which covers the other commands
    for path in pathlib.Path(package.__path__[0]).rglob("*.py"):
        parts = path.relative_to(package.__path__[0]).with_suffix("").parts
        if not {"env", "__init__", "__main__"} & set(parts):
            importlib.import_module(".".join([package.__name__, *parts]))
"""


def test_neither_the_library_nor_any_command_imports_it_or_its_extra(tmp_path):
    run = python(NOTHING_ELSE, tmp_path)
    lines = run.stdout.splitlines()
    assert (run.returncode, lines[0], lines[-1]) == (0, "[]", "[]"), run.stderr
