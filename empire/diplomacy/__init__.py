"""Diplomacy: one compiled adjudicator, under the standard rules and those of 1958."""
