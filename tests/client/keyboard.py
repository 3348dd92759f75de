"""Driving the client with no terminal, and reading its screen."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps
from pathlib import Path

from textual import events

from empire import Game
from empire_cli.client.app import Client
from empire_cli.viewport import GUTTER

PATH = Path("empire.db")


def driven(test):
    """Runs a test that is a coroutine."""

    @wraps(test)
    def run(*arguments, **named):
        return asyncio.run(test(*arguments, **named))

    return run


class Keyboard:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await self.settle()
        return self.text

    async def settle(self):
        """Until no work is queued. The pilot's own `press` waits on the clock, which is slow."""
        calm = 0
        while calm < 2:
            await self.pilot.pause(0)
            calm = 0 if self._is_busy() else calm + 1

    def _is_busy(self):
        app = self.app
        if not app.screen_stack or app.return_code is not None:
            return False
        screen = app.screen
        nodes = [app, screen, *screen.walk_children()]
        queued = any(node.message_queue_size or node._next_callbacks for node in nodes)
        return queued or screen._callbacks or screen._layout_required or not screen.size

    async def type(self, line):
        self.app.focused.post_message(events.Paste(line))
        await self.settle()
        return self.text

    async def enter(self, line):
        await self.type(line)
        return await self.press("enter")

    async def click(self, x, y, button=1):
        """On a square of the map."""
        xs, ys, _ = self.app.screen.query_one("MapView").window
        offset = GUTTER + 2 * xs.index(x), 1 + ys.index(y)
        await self.pilot.click("MapView", offset, button=button)
        await self.settle()
        return self.text

    async def notice(self):
        """As the timer would."""
        self.app.watch_the_file()
        await self.settle()
        return self.text

    @property
    def strips(self):
        with self.app._context():
            return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def picture(self):
        """Each character with its colours."""
        return [
            [(char, str(segment.style)) for segment in strip for char in segment.text]
            for strip in self.strips
        ]


@asynccontextmanager
async def client(seat=None, path=PATH, size=(80, 24), may_set_up=True, **settings):
    app = Client(path, seat, may_set_up=may_set_up, **settings)
    async with app.run_test(size=size) as pilot:
        keyboard = Keyboard(app, pilot)
        await keyboard.settle()
        yield keyboard
    if app.fault:
        raise app.fault


def view(seat="red"):
    with Game.open(PATH) as game:
        return game.view(seat)


def units(seat="red"):
    return {unit["id"]: unit for unit in view(seat)["units"]}


def elsewhere(seat, *orders):
    """Orders from another connection."""
    with Game.open(PATH) as game:
        game.order(seat, *orders)
