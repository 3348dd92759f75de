"""The master's weights, which ship as data, and what they are fitted against."""

from pathlib import Path

from ...reading.weights import load_tuning

TUNING = load_tuning(Path(__file__).parent)
