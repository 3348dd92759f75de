"""The cues, with a script in place of an audio player."""

import sys
import wave
from pathlib import Path

import pytest

from empire_cli.client.sound import CUES, Speaker

from .keyboard import client, driven
from .test_war import harbour


@pytest.fixture
def player(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script):
        path = tmp_path / "aplay"
        path.write_text(f"#!{sys.executable}\nimport shutil, sys\n{script}\n")
        path.chmod(0o755)

    return install


def bells_for(kinds):
    bells = []
    speaker = Speaker(lambda: bells.append(1))
    for kind in kinds:
        speaker.cue(kind)
        if speaker._playing:
            speaker._playing.wait()
    speaker.close()
    return len(bells)


def test_each_kind_has_a_short_cue_of_its_own(player):
    player("shutil.copy(sys.argv[1], '.')")
    assert bells_for(CUES) == 0
    recordings = list(Path().glob("*.wav"))
    assert len({path.read_bytes() for path in recordings}) == 3
    for path in recordings:
        with wave.open(str(path)) as recording:
            assert 0.1 < recording.getnframes() / recording.getframerate() < 0.5


def test_the_bell_stands_in_for_a_missing_or_failing_player(player):
    assert bells_for(CUES) == 3
    player("sys.exit(1)")
    assert bells_for(CUES) == 2


@pytest.mark.parametrize(
    ("sound", "wanted"), [(True, ["sea", "land", "land", "sea", "air"]), (False, [])]
)
@driven
async def test_a_unit_is_announced_once_and_only_if_asked(monkeypatch, sound, wanted):
    heard = []
    monkeypatch.setattr(Speaker, "cue", lambda speaker, kind: heard.append(kind))
    harbour()
    async with client("red", sound=sound) as keys:
        await keys.press(*["tab"] * 4, "l")
    assert heard == wanted
