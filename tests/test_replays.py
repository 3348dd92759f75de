"""The recorded games. One that stops auditing means that a rule has changed."""

from pathlib import Path

import pytest

from empire import Game
from empire.ruleset import REGISTRY

FOLDER = Path(__file__).parent.parent / "replays"
REPLAYS = sorted(FOLDER.glob("*.jsonl.gz"))


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: path.name)
def test_a_recorded_game_is_finished_and_audits_to_its_listed_head(path):
    with Game.open(path) as game:
        report = game.audit()
        assert report["ok"]
        assert game.status(None)["outcome"]["winners"]
    rows = (FOLDER / "README.md").read_text("utf-8").splitlines()
    [row] = [line for line in rows if f"`{path.name}`" in line]
    assert f"`{report['head'][:16]}`" in row


def test_every_game_has_a_recording():
    assert {path.name.split(".")[0].split("-")[0] for path in REPLAYS} == set(REGISTRY)
