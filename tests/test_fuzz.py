"""A short run of the fuzzer, and proof that it can fail."""

import pytest

from empire.deluxe import scenario

from .fuzz import TARGETS, scenarios, trial


@pytest.mark.parametrize("target", TARGETS)
def test_damaged_input_is_accepted_or_refused_but_never_a_traceback(target):
    accepted = [trial(target, seed) for seed in range(24)]
    assert any(accepted) or target.__name__ == "exports"  # where the hashes catch nearly all


def test_a_missing_check_is_caught(monkeypatch):
    monkeypatch.setattr(scenario, "read_square", lambda value, *_: value)
    with pytest.raises((AttributeError, LookupError, TypeError)):
        [trial(scenarios, seed) for seed in range(1, 400, 4)]
