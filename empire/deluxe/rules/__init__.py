"""The truth, and the steps that change it. Only the ruleset and the referee's view use it."""
