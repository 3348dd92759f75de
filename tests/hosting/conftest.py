import pytest

from empire.store import clock as real_clock

from .clocks import Clock


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(real_clock, "now", injected := Clock())
    return injected
