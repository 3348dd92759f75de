"""Planning under promises."""

import pytest

from empire._core import Dice
from empire.diplomacy.ai._ai import Promises, plan_moves, weigh_moves
from empire.diplomacy.known import from_step
from empire.play.playable import table_of

from .cases import scene

FRANCE, GERMANY = 2, 3


@pytest.fixture(params=["diplomacy", "calhamer"])
def position(request):
    units, centers = "F: A PIC, A BUR | G: A RUH, A MUN", "F: PAR, MAR | G: MUN, KIE"
    with scene(units, centers, "F1901M", request.param) as game:
        return table_of(game).now().state.position


def plan(position, promises):
    orders = plan_moves(position, GERMANY, Dice(b"", ""), 8, 40, 1, promises)
    return {order.text() for order in orders}


def test_a_plan_keeps_out_of_what_is_barred_and_is_worth_less(position):
    promises = Promises(position)
    for code in ("BEL", "HOL"):
        promises.bar(GERMANY, position.board.sites[code])
    assert plan(position, None) & {"A RUH - BEL", "A RUH - HOL"}
    assert not any(text.endswith(("BEL", "HOL")) for text in plan(position, promises))
    free, bound = (
        weigh_moves(position, GERMANY, Dice(b"", ""), 8, 40, each)[0] for each in (None, promises)
    )
    assert bound < free


def test_a_pledged_order_is_given_even_if_it_seems_useless(position):
    promises, data = Promises(position), {"at": "RUH", "other": "PIC", "to": "BEL"}
    support = from_step(position.board, GERMANY, "support", data)
    assert promises.pledge(support)
    assert not promises.pledge(support)
    assert not promises.pledge(from_step(position.board, FRANCE, "support", data))
    assert "A RUH S A PIC - BEL" in plan(position, promises)


def test_promises_refuse_what_is_off_the_board(position):
    promises = Promises(position)
    for act, numbers in [(promises.bar, (7, 0)), (promises.bar, (0, -1)), (promises.hunt, (0, 7))]:
        with pytest.raises(ValueError, match="no such"):
            act(*numbers)
    with pytest.raises(ValueError, match="another position"):
        plan(position.copy(), promises)
