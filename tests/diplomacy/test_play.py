"""Playing through the service: sealed orders, deadlines, draws and endings."""

import pytest

from empire import BadInput, Game, OrderRefused

from ..games import POWERS
from .cases import forces, scene

DUEL = {"units": "F: A PAR, A MAR | G: A BUR", "centers": "F: MAR, PAR | G: MUN"}


def orders(game, seat="france"):
    return game.view(seat)["orders"]


def test_powers_that_are_not_named_are_computers():
    with Game.create(None, "diplomacy", ["Turkey", "ger:easy"]) as game:
        kinds = {player["name"]: player["kind"] for player in game.players}
    assert kinds == dict.fromkeys(POWERS, "standard") | {"turkey": "human", "germany": "easy"}
    with pytest.raises(BadInput, match="austria, england"):
        Game.create(None, "diplomacy", ["red"])


def test_an_order_is_replaced_cancelled_or_undone_even_after_end():
    with scene(**DUEL) as game:
        game.order("france", "A PAR - PIC", "A MAR H", "end")
        game.order("france", "A PAR - GAS")
        assert orders(game) == ["A MAR H", "A PAR - GAS"]
        assert game.view("france")["awaiting"] == ["germany"]
        game.undo("france")
        game.order("france", "cancel mar")
        assert (orders(game), game.view("france")["idle"]) == (["A PAR - PIC"], ["A MAR"])
        game.order("germany", "end")
        assert game.view("germany")["units"]["FRANCE"] == ["A MAR", "A PIC"]
        with pytest.raises(OrderRefused, match="ended the turn"):
            game.undo("france")
        assert game.audit()["ok"]


def test_orders_to_a_stack_replace_the_oldest():
    with scene("F: A PAR, A PAR", rules="calhamer") as game:
        game.order("france", "A PAR - BUR", "A PAR - PIC", "A PAR - GAS")
        assert orders(game) == ["A PAR - PIC", "A PAR - GAS"]


def test_a_redo_cannot_close_the_phase_behind_later_orders():
    with scene(**DUEL) as game:
        game.order("france", "end")
        game.undo("france")
        game.order("germany", "end", "A BUR - BEL")
        with pytest.raises(OrderRefused, match="nothing to redo"):
            game.redo("france")
        game.order("france", "end")
        assert game.view("france")["units"]["GERMANY"] == ["A BEL"]
        assert game.audit()["ok"]


def test_a_redo_cannot_put_an_order_into_an_earlier_phase():
    with scene(**DUEL, undo="free") as game:
        game.order("france", "end")
        game.order("germany", "end")
        game.order("france", "A PAR H")
        game.undo("france")
        game.undo("germany")
        with pytest.raises(OrderRefused, match="nothing to redo"):
            game.redo("france")
        assert game.audit()["ok"]


@pytest.mark.parametrize(
    ("order", "code", "reason"),
    [
        ("A PAR - MUN", "illegal-order", "Paris does not border Munich"),
        ("A MAR - LYO", "illegal-order", "cannot move to a sea"),
        ("A MAR S A PAR - PIC", "illegal-order", "could not move to Picardy"),
        ("A MAR C A PAR - BUR", "illegal-order", "only a fleet at sea"),
        ("A BUR H", "unknown-unit", "France has no unit in Burgundy"),
        ("F PAR - PIC", "unknown-unit", "A PAR - PIC"),
        ("A PAR B", "wrong-phase", "movement phase"),
        ("A PAR boards", "illegal-order", "1958"),
    ],
)
def test_an_order_that_cannot_be_legal_is_refused_and_the_others_stay(order, code, reason):
    with scene(**DUEL) as game:
        with pytest.raises(OrderRefused, match=reason) as caught:
            game.order("france", "A PAR - GAS", order)
        assert (caught.value.code, orders(game)) == (code, ["A PAR - GAS"])


def test_results_are_news_with_fields_to_draw_from():
    with scene(**DUEL) as game:
        game.order("france", "A PAR - BUR", "A MAR S A PAR - BUR")
        assert game.advance() == ["france", "germany"]
        fields = ("order", "unit", "from", "to", "helps", "result", "reason")
        first, second, *results = game.news("germany")
        assert (first["late"], second["late"]) == ("france", "germany")
        assert [[item[field] for field in fields] for item in results] == [
            ["A PAR - BUR", "A PAR", "PAR", "BUR", None, "succeeded", None],
            ["A MAR S A PAR - BUR", "A MAR", "MAR", "BUR", "A PAR", "succeeded", None],
            ["A BUR H", "A BUR", "BUR", None, None, "dislodged", "by A PAR"],
        ]


def test_only_those_with_a_choice_are_awaited_and_a_deadline_disbands():
    with scene(**DUEL) as game:
        game.order("france", "A PAR - BUR", "A MAR S A PAR - BUR")
        game.advance()
        view = game.view("france")
        assert (view["phase"], view["awaiting"], game.legal("france")) == (
            "S1901R",
            ["germany"],
            [],
        )
        with pytest.raises(OrderRefused, match="nothing to decide"):
            game.order("france", "end")
        assert game.advance(if_turn=1) == []
        game.advance(if_turn=2)
        game.advance()
        view = game.view("france")
        assert (view["phase"], view["turn"], view["idle"]) == ("W1901A", 4, [])
        assert game.legal("germany") == ["A MUN B", "WAIVE", "draw", "end"]


def test_phases_with_no_choice_are_skipped():
    with scene("F: A BUR, A PAR | G: A RUH", "F: BRE, PAR | G: MUN", "F1901M") as game:
        game.order("france", "A BUR - MUN", "A PAR H")
        game.advance()
        game.advance()
        assert (game.view("france")["phase"], game.view("france")["turn"]) == ("S1902M", 3)
        assert "Germany is eliminated." in [item["text"] for item in game.log("france")]
        with pytest.raises(OrderRefused, match="out of the game"):
            game.order("germany", "draw")


def test_winter_orders_are_held_to_what_is_due():
    with scene("F: A SPA", "F: BRE, PAR", "W1901A") as game:
        game.order("france", "build a army in Brest", "Build fleet Brest")
        with pytest.raises(OrderRefused, match="cancel"):
            game.order("france", "A PAR B")
        assert orders(game) == ["F BRE B"]


def test_builds_go_with_the_capital_that_they_needed():
    with scene("G: A PAR", "F: BRE, MAR | G: PAR", "W1901A", "calhamer") as game:
        game.order("france", "capital mar", "A MAR B", "F BRE B", "CAPITAL BRE")
        assert orders(game) == ["CAPITAL BRE", "F BRE B"]


def test_a_draw_needs_every_survivor_and_an_offer_stands():
    with scene(**DUEL) as game:
        game.order("france", "draw")
        assert game.view("germany")["draw_offers"] == []
        game.advance()
        assert game.view("germany")["draw_offers"] == ["FRANCE"]
        game.order("germany", "draw", "draw no")
        game.advance()
        game.order("germany", "offer draw")
        game.advance()
        assert game.view("france")["outcome"] == {
            "winners": ["france", "germany"],
            "reason": "draw",
        }


def test_the_last_power_left_by_resignations_wins():
    with scene(**DUEL) as game:
        game.order("germany", "resign")
        game.advance()
        assert game.view("france")["outcome"] == {"winners": ["france"], "reason": "resignation"}


def test_eighteen_centres_win_once_the_autumn_retreats_are_done():
    owned = "BRE, MAR, PAR, SPA, POR, BEL, HOL, KIE, BER, DEN, LON, EDI, LVP, NWY, SWE, TUN, ROM"
    with scene("F: A BUR, A RUH | G: A MUN", f"F: {owned} | G: MUN", "F1901M") as game:
        game.order("france", "A BUR - MUN", "A RUH S A BUR - MUN")
        game.advance()
        assert game.view("france")["outcome"] is None
        game.order("germany", "A MUN - SIL", "end")
        assert game.view("france")["outcome"] == {"winners": ["france"], "reason": "centers"}
        assert game.view("france")["units"] == forces("F: A MUN, A RUH | G: A SIL")


def test_a_game_in_which_nobody_can_ever_act_ends():
    with scene("", "F: SPA | G: BEL") as game:
        assert game.view("france")["outcome"]["reason"] == "stalemate"


def test_a_game_by_commands(empire):
    empire("new", "--rules", "calhamer", "-p", "england", "--seed", "1")
    assert "E:A2F" in empire("map").out
    reply = empire(
        "order", "--file", "-", stdin=b"England:\r\nA Lon boards\r\nA/F Lon-Nth # go\r\n"
    )
    assert "Needs orders: F LON." in reply.out
    assert empire("units", "--idle", "--json").json == {"ENGLAND": ["F LON"]}
    assert empire("move", "F", "LON", "Paris").code == 1
    assert empire("hold", "Nor").code == 2
    assert "England: A LON B; A/F LON - NTH" in empire("end").out
    assert "England: A/F NTH" in empire("map", "--around", "Norway").out
    assert "capital LON" in empire("cities").out
    for command in ("status", "news", "view", "log", "replay", "legal", "audit"):
        assert empire(command).out
        assert empire(command, *(["--all"] if command != "audit" else [])).code == 0


def test_a_slip_refuses_its_whole_line():
    with scene(**DUEL) as game:
        with pytest.raises(OrderRefused):
            game.order("france", "A PAR - PIC; A MAR - LON")
        assert orders(game) == []


def test_one_undo_takes_back_an_end_that_was_said_twice():
    with scene(**DUEL) as game:
        game.order("france", "end")
        game.order("france", "end")
        game.undo("france")
        assert game.status(None)["awaiting"] == ["france", "germany"]


def test_a_seat_that_is_ready_still_gets_a_whole_hint():
    with scene(**DUEL) as game:
        before = game.hint("france")
        game.order("france", "end")
        assert len(before) == 3
        assert game.hint("france") == before


def test_resigning_is_confirmed_to_that_seat_alone():
    with scene(**DUEL) as game:
        assert [item["kind"] for item in game.order("france", "resign")["news"]] == ["resigning"]
        assert game.news("germany") == []
