"""A receipt binds the host to the dice and the log, and tells its holder nothing."""

from pathlib import Path

import pytest

from empire import Game
from empire.ruleset import REGISTRY

from ..games import open_up, small_game
from ..scenes import skirmish
from ..tampering import forge, sql


def test_a_rehashed_log_passes_the_audit_and_fails_against_a_receipt(empire):
    with skirmish("empire.db") as game:
        first = game.receipt()["receipt"]
        game.say("blue", "red", "I will not attack")
        game.advance()
        game.advance()
    second = empire("receipt", "--as", "red").out
    assert "honours 2 receipts" in empire("audit", "--receipt", first, "--receipt", second).out
    forge("empire.db", 3, data='{"text":"I may attack","to":["red"]}')
    assert empire("audit").code == empire("audit", "--receipt", first).code == 0
    reply = empire("audit", "--receipt", second.upper(), "--json")
    assert (reply.code, reply.json["ok"], reply.json["error"]["code"]) == (1, False, "audit-failed")
    assert "rewritten or cut short before turn 2" in reply.err


def test_other_dice_pass_the_audit_and_fail_against_the_first_receipt(empire):
    with small_game("diplomacy", "empire.db") as game:
        receipt = game.receipt()["receipt"]
    [(start,)] = sql(
        "empire.db", "SELECT json_set(data, '$.secret', ?) FROM events LIMIT 1", "0" * 64
    )
    forge("empire.db", 1, data=start)
    assert empire("audit").code == 0
    assert (
        "another game, or else this one's start or dice"
        in empire("audit", "--receipt", receipt).err
    )


@pytest.mark.parametrize("rules", REGISTRY)
def test_every_receipt_holds_to_the_end_but_not_for_a_log_cut_short(rules):
    with small_game(rules) as game:
        receipts = [open_up(game, turn).receipt() for turn in range(3)]
        game.host.finish(None)
        receipts = [each["receipt"] for each in [*receipts, game.receipt()]]
        assert len(set(receipts)) == 4
        assert game.audit(receipt=receipts)["ok"]
        with game.fork(None, at=2) as cut:
            assert [cut.audit(receipt=each)["ok"] for each in receipts] == [
                True,
                True,
                False,
                False,
            ]


def test_nothing_within_a_turn_changes_it_and_an_undo_does_not_void_it():
    with skirmish(undo="free") as game:
        first = game.receipt()
        game.order("red", "end force")
        game.say("blue", "red", "Hello")
        assert game.receipt() == first
        game.order("blue", "end force")
        second = game.receipt()
        game.undo("blue")
        assert (game.receipt(), second["turn"]) == (first, 2)
        assert game.audit(receipt=second["receipt"])["ok"]


@pytest.mark.parametrize("text", ["", "1-abc", "0" * 64, "1-aaaaaaaa-" + "a" * 31])
def test_what_is_no_receipt_is_refused(empire, text):
    skirmish("empire.db").close()
    assert empire("audit", "--receipt", text, "--json").json["error"]["code"] == "bad-option"


def test_a_remote_seat_fetches_the_export_only_when_it_is_over_and_allowed(empire, monkeypatch):
    def ask(line, *who):
        monkeypatch.setenv("SSH_ORIGINAL_COMMAND", line)
        return empire("remote", "-g", "war.db", *who or ("--as", "red"))

    with skirmish("war.db") as game:
        receipt = ask("receipt --json").json["receipt"]
        game.host.export(True)
        assert ask("export -")[:2] == (2, "")
        game.host.export(False)
        game.host.finish(["red"])
        assert ask("export -")[:2] == (2, "")
        game.host.export(True)
    for refused in (ask("export x"), ask("export /dev/stdout"), ask("export -", "--public")):
        assert refused[:2] == (2, "")
    assert [path.name for path in Path().iterdir()] == ["war.db"]
    Path("war.jsonl").write_text(ask("export -").out)
    with Game.open("war.jsonl") as record:
        assert record.audit(receipt=receipt)["ok"]
