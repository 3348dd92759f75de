"""The dice, the packing and the hash are part of the file format, so each recipe is pinned."""

import hashlib
import struct
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from empire._core import Dice, Unpacker, link

SECRET = bytes(range(32))


def test_dice_are_keyed_blake2b_over_a_counter():
    key = hashlib.blake2b(b"dice/3", key=SECRET, digest_size=32).digest()
    blocks = (hashlib.blake2b(n.to_bytes(8, "little"), key=key).digest() for n in range(3))
    words = [word for block in blocks for word in struct.unpack("<16I", block)]
    dice = Dice(SECRET, "dice/3")
    assert [dice.below(1000) for _ in words] == [word % 1000 for word in words]


def test_a_huge_die_is_still_fair():
    # Without rejection, the first two thirds of these faces would come up 3 times in 4.
    faces, dice = 3 * 2**29, Dice(SECRET, "fair")
    thirds = Counter(dice.below(faces) >> 29 for _ in range(9000))
    assert all(2800 < thirds[third] < 3200 for third in range(3))


@pytest.mark.parametrize("faces", [0, -1])
def test_a_die_needs_a_face(faces):
    with pytest.raises(ValueError, match="face"):
        Dice(SECRET, "").below(faces)


def test_a_hash_is_sha256_of_the_fields_on_lines():
    text = b'abc\n7\n2\nred\nmove\n{"unit":"I1"}'
    assert link("abc", 7, 2, "red", "move", '{"unit":"I1"}') == hashlib.sha256(text).hexdigest()


@settings(derandomize=True, database=None, deadline=None)
@given(st.binary(max_size=8))
def test_unpacking_gives_a_number_in_range_or_refuses(data):
    try:
        value = Unpacker(data).take(-1, 300)
    except ValueError:
        assert not data or data[0] >= 128
    else:
        assert -1 <= value <= 300
