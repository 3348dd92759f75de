"""A stored game with every act of a host, and two receipts that were given in it."""

import shutil
from pathlib import Path

from empire import Game

from ..tampering import sql

HEAD = "8d593abac0e60272b5d5db64a46bd1add0c2bc9b4f29b2507cd03246fb07f236"
RECEIPTS = [
    "1-frajyed7-4rpa5tpfkxd34vnlbyuohzua6vxe7lmk",
    "2-frajyed7-ewevgzemi6bufoup56wzmxkyniq75c3r",
]
ACTS = "say export seat seat seat deadline lapses extend pause resume finish"


def test_it_opens_honours_its_receipts_and_keeps_its_terms(tmp_path):
    path = shutil.copy(Path(__file__).with_name("hosted-2.db"), tmp_path)
    with Game.open(path) as game:
        report = game.audit(receipt=RECEIPTS)
        assert (report["ok"], report["head"]) == (True, HEAD)
        assert " ".join(act["act"] for act in report["host"]) == ACTS
        assert game.status(None)["outcome"] == {"winners": ["ann", "cat"], "reason": "declared"}
        terms = {"deadline": 86_400, "paused": False, "lapses": 2, "press": "public"}
        assert game.hosting == terms | {"export": True}
        with game.fork(None, at=2) as earlier:
            assert earlier.status(None)["due"] == "2027-01-18T08:00:00Z"
            earlier.stand_in("ann")
            assert earlier.audit(receipt=RECEIPTS)["ok"]
    assert sql(path, "PRAGMA user_version") == [(2,)]
