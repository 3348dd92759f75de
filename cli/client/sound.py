"""A short cue for each kind of unit. They are made here, so no sound file is shipped."""

import math
import shutil
import subprocess
import wave
from array import array
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

PLAYERS = ("afplay", "paplay", "pw-play", "aplay")
RATE = 22_050  # samples a second

# Each note is its first and last pitch in hertz, and its length in seconds.
CUES = {
    "land": ((190, 120, 0.07), (190, 120, 0.07), (190, 120, 0.07)),  # boots
    "sea": ((1180, 1160, 0.35),),  # sonar
    "air": ((350, 1400, 0.25),),  # a climb
}


class Speaker:
    def __init__(self, bell: Callable[[], None]) -> None:
        self._bell = bell
        self._player = next(filter(None, map(shutil.which, PLAYERS)), None)
        self._folder = TemporaryDirectory(prefix="empire-")
        self._playing: subprocess.Popen[bytes] | None = None

    def cue(self, kind: str) -> None:
        if self._playing and self._playing.poll() is None:
            return
        if self._playing and self._playing.returncode:  # as it does where there is no sound card
            self._player = None
        if self._player:
            quiet = subprocess.DEVNULL
            try:
                command = [self._player, self._recording(kind)]
                self._playing = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
                return
            except OSError:
                self._player = None
        self._bell()

    def close(self) -> None:
        if self._playing:
            self._playing.kill()
            self._playing.wait()
        self._folder.cleanup()

    def _recording(self, kind: str) -> str:
        path = Path(self._folder.name, f"{kind}.wav")
        if not path.exists():
            with wave.open(str(path), "wb") as recording:
                recording.setparams((1, 2, RATE, 0, "NONE", ""))
                for note in CUES[kind]:
                    recording.writeframes(_samples(*note))
        return str(path)


def _samples(first: int, last: int, seconds: float) -> bytes:
    samples, phase, count = array("h"), 0.0, int(seconds * RATE)
    for number in range(count):
        done = number / count
        phase += math.tau * (first + (last - first) * done) / RATE
        loudness = min(1, done * 30) * (1 - done)  # a sudden start or stop would click
        samples.append(int(12_000 * loudness * math.sin(phase)))
    return samples.tobytes()
