"""Receipts: a few letters that bind the host to the secret, and to the log up to a turn's start.

A receipt is keyed by the secret, so a seat cannot test a guess at hidden events against it.
"""

import re
from base64 import b32encode
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple, TypedDict

from ..errors import BadInput
from ..reading.text import quote
from ..shapes import AuditReport, Failure
from ..store.history import History
from ..store.log import Log
from ..store.rows import Event

GAME_BYTES = 5  # they only tell a mix-up from a forgery
SEAL_BYTES = 20  # to find two logs with one seal would take 2**80 tries


class Receipt(TypedDict):
    receipt: str
    turn: int


class Claim(NamedTuple):
    turn: int
    game: str
    seal: str

    def __str__(self) -> str:
        return f"{self.turn}-{self.game}-{self.seal}"


def issue(history: History) -> Receipt:
    """Once the game is over, it covers the log to the last move."""
    digest = history.last_digest()
    return Receipt(receipt=str(_claim_of(history, digest)), turn=digest.turn)


def _claim_of(history: History, digest: Event) -> Claim:
    def keyed(event: Event, size: int) -> str:
        key = history.setup.secret
        code = blake2b(event.hash.encode(), key=key, person=b"empire receipt", digest_size=size)
        return b32encode(code.digest()).decode().lower()

    return Claim(digest.turn, keyed(history.log.event(1), GAME_BYTES), keyed(digest, SEAL_BYTES))


def read_receipts(texts: str | Sequence[str]) -> list[Claim]:
    return sorted(map(_read, [texts] if isinstance(texts, str) else texts))


def _read(text: str) -> Claim:
    found = re.fullmatch(r"([0-9]{1,7})-([a-z2-7]{8})-([a-z2-7]{32})", text.strip().lower())
    if not found:
        raise BadInput(
            "bad-option", f"{quote(text)} is no receipt. Copy it whole from `empire receipt`."
        )
    return Claim(int(found[1]), found[2], found[3])


def hold_to(claims: list[Claim], log: Log, report: AuditReport) -> AuditReport:
    """A receipt rests on the hashes, so it is checked only once the audit has proved those."""
    if report["ok"] and (breach := _first_breach(claims, History(log))):
        report["ok"], report["error"] = False, Failure(code="audit-failed", message=breach)
    return report


def _first_breach(claims: list[Claim], history: History) -> str | None:
    log = history.log
    game = _claim_of(history, log.event(1)).game
    for claim in claims:
        if claim.game != game:
            return (
                f"The receipt {claim} is from another game, or else this one's start or dice "
                "were changed. Check that both are the right ones."
            )
        if claim not in (_claim_of(history, digest) for digest in log.digests(claim.turn)):
            return (
                f"The log is not the one that the receipt {claim} was given for: it was rewritten "
                f"or cut short before turn {claim.turn} began. Check the receipt for a slip, and "
                "then ask the host."
            )
    return None
