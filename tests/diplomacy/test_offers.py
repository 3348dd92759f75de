"""The master's offers, and deals in each way of running a game."""

from pathlib import Path

import pytest

from empire import Game, OrderRefused, Simulation, tend

from ..games import POWERS
from .cases import scene
from .test_deals import against_germany, ask, both_games, deals, heard, opening, orders

UNITS = "F: A BUR, A BEL | G: A MUN, A BER | R: A WAR, A GAL, A PRU"
CENTERS = "F: PAR, BEL | G: MUN, BER | R: WAR, MOS, SEV"


def with_an_offer(rules="diplomacy"):
    game = against_germany(UNITS, CENTERS, "F1901M", rules, "master", ended=["russia"])
    [offer] = game.status("france")["offers"]
    return game, offer


@both_games
@pytest.mark.parametrize("word", ["yes", "Agreed."])
def test_a_person_accepts_the_masters_offer_in_a_word(rules, word):
    game, offer = with_an_offer(rules)
    with game:
        master = offer["with"].lower()
        assert heard(game.news("france")) == [
            "peace? We both have better things to do than fight. Say yes to agree."
        ]
        [answer] = ask(game, word, master)
        assert answer.startswith(f"Agreed: {offer['terms']} until")
        assert deals(game) == [(offer["with"], offer["terms"])]
        assert ("FRANCE", offer["terms"]) in deals(game, master)
        rows = [row["kind"] for row in game.log(None) if row["seat"] == master]
        assert rows[-len(orders(game, master)) - 2 :][:2] == ["say", "cancel"]
        assert not game.play_ai(watcher="france")["news"]


def test_an_offer_that_is_refused_is_no_deal():
    game, offer = with_an_offer()
    with game:
        assert ask(game, "No, thanks", offer["with"]) == []
        assert deals(game) == []
        assert offer not in game.status("france").get("offers", ())


@pytest.mark.parametrize("press", ["open", "public", "none"])
def test_masters_deal_with_each_other_as_the_press_allows_and_fall_silent(press):
    players = [f"{name}:master" for name in POWERS]
    with scene(UNITS, CENTERS, "F1901M", players=players, press=press) as game:
        simulation = game.simulate()
        game.play_ai(2)
        said = [row["data"] for row in game.log(None, kind="say")]
        offers = [each for each in said if "?" in each["text"]]
        answers = [each for each in said if each["text"].startswith(("Agreed", "Declined"))]
        assert len(offers) == len(answers) == len(said) / 2 <= 2 * 2 * 3
        assert {len(each["to"]) for each in said} == {"open": {1}, "public": {6}}.get(press, set())
        assert any(deals(game, name) for name in POWERS) == (press != "none")
        assert game.audit()["ok"]
        simulation.play_ai(2)
        assert simulation.referee_view() == game.referee_view()


def test_in_public_press_a_heading_says_whom_a_line_is_for():
    with opening(press="public") as game:
        answers = ask(game, "Germany: keep out of BUR\nTurkey: peace", "all")
        assert [text.split(" until")[0] for text in answers] == [
            "Agreed, France: keep out of BUR",
            "Agreed, France: peace",
        ]
        assert deals(game) == [("GERMANY", "keep out of BUR"), ("TURKEY", "peace")]
        assert deals(game, "italy") == []
        assert "deals" not in game.status(Game.PUBLIC)
    with pytest.raises(OrderRefused, match="no press"):
        Simulation.create("diplomacy", press="none").say("france", ["italy"], "peace")


@pytest.mark.parametrize("italy", ["italy", "italy:easy"])
def test_say_shows_the_answer_once_and_plays_no_turn(empire, monkeypatch, italy):
    empire("new", "--rules", "diplomacy", "-p", "france", "-p", italy, "--seed", "1")
    monkeypatch.setenv("EMPIRE_SEAT", "france")
    said = empire("say", "--to", "turkey", "peace").out
    assert "Sent to turkey.\nturkey to france: Agreed: peace until the end of 1902." in said
    [answer] = empire("say", "--to", "turkey", "ally against mars", "--json").json["news"]
    assert answer["message"] == "Declined: There is no power 'mars'."
    assert len(empire("status", "--json").json["awaiting"]) == len(POWERS)
    assert "Turkey     peace  the end of 1902" in empire("status").out
    assert "France's deal with" in empire("status", "--all").out
    assert "Agreed" not in empire("hold", "par").out
    assert "Agreed" in empire("news").out


def test_tending_answers_and_moves_no_deadline(tmp_path):
    path = tmp_path / "game.db"
    with Game.create(path, "diplomacy", ["france", "italy"], seed="1", deadline="1d") as game:
        tend([path], notify=lambda notice: None)
        due = game.status("france")["due"]
        game.say("france", ["turkey"], "peace")
        tended = tend([path], notify=lambda notice: None)
        assert deals(game) == [("TURKEY", "peace")]
        assert (game.status("france")["due"], tended["notices"], tended["failed"]) == (due, [], [])
        game.say("france", ["russia"], "peace")
        assert game.advance() == ["france", "italy"]
        assert len(deals(game)) == 2


def test_by_mail_only_the_copy_with_the_move_answers(tmp_path):
    ann, bob = Path(tmp_path, "ann.db"), Path(tmp_path, "bob.db")
    with Game.create(ann, "diplomacy", ["france", "italy"], seed="1") as game:
        game.send_mail("france")
        assert ask(game, "peace", "turkey")[0].startswith("Agreed")
        game.say("france", ["russia"], "peace")
        game.order("france", "end")
        sent = game.send_mail("france")
        game.play_ai()
        assert game.audit()["head"] == sent["head"]
        Game.receive_mail(sent["text"], bob, "italy")
        with Game.open(bob) as copy:
            copy.play_ai()
            copy.order("italy", "end")
            Game.receive_mail(copy.send_mail("italy")["text"], ann)
        assert deals(game) == [("TURKEY", "peace"), ("RUSSIA", "peace")]
