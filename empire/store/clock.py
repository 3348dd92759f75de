"""The one place that reads the clock. Events are stamped from it, and the fold never asks."""

import time

LAST_SECOND = 253_402_300_799  # of the year 9999


def now() -> int:
    return int(time.time())


def in_utc(seconds: int) -> str:
    """As ISO 8601. The seconds may come from a file."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(min(max(seconds, 0), LAST_SECOND)))
