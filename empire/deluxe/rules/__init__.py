"""The truth, and the steps that change it. Only the ruleset and the referee's view use it."""

from ._rules import *  # noqa: F403  (_rules.pyi lists the names)
