from datetime import datetime

from empire import Game

HOUR = 3600
START = 1_800_000_000


class Clock:
    """One that moves only when it is told to."""

    def __init__(self):
        self.now = START

    def __call__(self):
        return self.now

    def wait(self, hours):
        self.now += round(hours * HOUR)

    def hours_left(self, game):
        due = game.status(Game.PUBLIC)["due"]
        return due and (datetime.fromisoformat(due).timestamp() - self.now) / HOUR
