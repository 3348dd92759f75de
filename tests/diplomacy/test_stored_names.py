"""Whether a stored game is sound, and how it goes, never depends on the Unicode tables."""

import sys
import unicodedata

import pytest

from empire import BadInput, Game
from empire.diplomacy.known.collation import sort_key
from empire.diplomacy.ruleset import RULESET
from empire.play.setup import new_setup

from .test_imagining import ISLES

# No Python prints it, so it stands for a letter that only a later one knows.
UNASSIGNED = "\U000e0fff"


def stored(name):
    setup = new_setup("diplomacy", [], "1", {"board": ISLES}, None, None, None)
    board = setup.position["board"]
    sound = board["provinces"]["SND"] | {"name": name, "aliases": [name]}
    board = board | {"name": name, "provinces": board["provinces"] | {"SND": sound}}
    return setup._replace(position=setup.position | {"board": board})


def test_a_stored_board_may_have_letters_that_this_python_lacks():
    view = RULESET.view(RULESET.knowledge(RULESET.begin(stored(UNASSIGNED)), 0))
    assert view["board"]["provinces"]["SND"]["name"] == UNASSIGNED


def test_a_new_board_may_not():
    with pytest.raises(BadInput, match="printable"):
        Game.create(None, "diplomacy", options={"board": stored(UNASSIGNED).position["board"]})


def test_a_stored_name_still_cannot_drive_a_terminal():
    with pytest.raises(BadInput, match="printable"):
        RULESET.begin(stored("\x1b[2J"))


def test_names_are_ordered_as_unicode_14_folds_them():
    assert sort_key("Éire ΣΩ \U0001e900 Straße") == "éire σω \U0001e922 strasse"
    assert sort_key("\U00010d50\ua7cb") == "\U00010d50\ua7cb"  # capitals since Unicode 16
    if unicodedata.unidata_version == "14.0.0":
        letters = "".join(map(chr, range(sys.maxunicode + 1)))
        assert sort_key(letters) == letters.casefold()
