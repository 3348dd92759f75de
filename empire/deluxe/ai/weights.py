"""The levels' weights, which ship as data, and what the master's are fitted against."""

from pathlib import Path

from ...reading.weights import load_tuning

TUNING = load_tuning(Path(__file__).parent)
