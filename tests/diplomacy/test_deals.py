"""Deals with the computers: what they answer, and what they then do."""

import random

import pytest

from empire import Game, Simulation
from empire.diplomacy.deals.ledger import MAX_OFFERS
from empire.diplomacy.deals.wording import (
    DECLINED,
    OFFER,
    PRIMER_TEXT,
    lines_of,
    read_line,
    write_answer,
)
from empire.diplomacy.orders.spelling import KINDS, SYMBOLS
from empire.diplomacy.world.atlas import standard_atlas
from empire.ruleset import LEVELS

from ..games import POWERS
from .cases import scene

JUMBLES = 1000

both_games = pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])


def opening(rules="diplomacy", players=("france",), **settings):
    game = Game.create(None, rules, players, seed="deals", **settings)
    game.play_ai()
    return game


def against_germany(units, centers, phase="F1901M", rules="diplomacy", level="standard", ended=()):
    """Germany has sealed its orders. Every other power is a person's."""
    players = [f"{name}:{level}" if name == "germany" else name for name in POWERS]
    game = scene(units, centers, phase, rules, players)
    for seat in ended:
        game.order(seat, "end")
    game.play_ai()
    return game


def heard(news):
    return [item["message"] for item in news if item["kind"] == "message"]


def ask(game, text, to="germany", seat="france"):
    game.say(seat, [to], text)
    return heard(game.play_ai(watcher=seat)["news"])


def orders(game, power="germany"):
    return game.view(power)["orders"]


def deals(game, seat="france"):
    return [(each["with"], each["terms"]) for each in game.status(seat).get("deals", ())]


def end(game, *given):
    """France's turn. Gives what the computers then write to it."""
    game.order("france", *given, "end")
    return heard(game.play_ai(watcher="france")["news"])


@pytest.mark.parametrize(
    ("message", "offers"),
    [
        ("PEACE!", ["peace"]),
        ("Dear Germany, shall we make peace?", ["peace"]),
        ("- truce\n- ally with me against the Turks", ["peace", "ally against Turkey"]),
        ("alliance vs eng; dmz burgundy", ["ally against England", "keep out of BUR"]),
        ("keep out of ENG BUR", ["keep out of ENG BUR"]),
        (
            "Please stay away from the North Sea, Bel and St. Petersburg.",
            ["keep out of NTH BEL STP"],
        ),
        ("peace, keep out of spa/nc", ["peace", "keep out of SPA"]),
        ("support pic-bel", ["support PIC - BEL"]),
        ("Will you support my army in Picardy to Belgium?", ["support A PIC - BEL"]),
        ("support to Belgium from Picardy", ["support PIC - BEL"]),
        ("sup F Mid-Atlantic -> Spa(nc)", ["support F MAO - SPA/NC"]),
        ("support F North Sea", ["support F NTH"]),
        ("A RUH S A PIC - BEL", ["support A PIC - BEL"]),
        ("No peace while you hold Belgium. I will not ally against Italy", []),
        (PRIMER_TEXT, []),
    ],
)
def test_the_forms_are_read_loosely_and_print_as_they_are_read(message, offers):
    gazetteer = standard_atlas().gazetteer
    lines = [read_line(gazetteer, text) for _, text in lines_of(gazetteer, message)]
    read = [line.terms for line in lines if line.act == OFFER]
    assert [terms.text for terms in read] == offers
    assert [read_line(gazetteer, text).terms for text in offers] == read


def test_any_jumble_of_words_is_read_and_an_answer_to_it_closes_it():
    """A message stays in the log, so one that raised, or stayed open, would spoil the game."""
    gazetteer, dice = standard_atlas().gazetteer, random.Random(0)
    starts = ["support", "keep out of", "ally against", "peace", "yes", "Agreed:", "A PAR", "no"]
    odd = "/nc (sc) , . ? ' until \u202e x spa stp bel nor eng"
    words = [*SYMBOLS, *KINDS, *starts, *odd.split() * 6]
    for _ in range(JUMBLES):
        message = " ".join([dice.choice(starts), *dice.choices(words, k=dice.randrange(6))])
        for _, text in lines_of(gazetteer, message):
            act, terms = read_line(gazetteer, text)
            if act == OFFER:
                answer = write_answer(DECLINED, terms.text, terms.flaw or "No.", None)
                [(_, line)] = lines_of(gazetteer, answer)
                assert read_line(gazetteer, line).terms[:2] == terms[:2], message


@both_games
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_answers_and_plans_its_sealed_orders_again(rules, level):
    units, centers = "F: A PIC | G: A RUH, F BAL | E: F BEL", "F: PAR | G: KIE, HOL, MUN | E: BEL"
    with against_germany(units, centers, "S1901M", rules, level, ended=["england"]) as game:
        assert "A RUH S A PIC - BEL" not in orders(game)
        [answer] = ask(game, "ally against england")
        assert answer.startswith("Agreed: ally against England until the end of 1902. ")
        [answer] = ask(game, "support A PIC - BEL")
        assert answer.startswith("Agreed: support A PIC - BEL. ")
        assert "A RUH S A PIC - BEL" in orders(game)
        assert game.status("france")["awaiting"] == ["france"]
        assert deals(game) == [
            ("GERMANY", "ally against England"),
            ("GERMANY", "support A PIC - BEL"),
        ]
        assert game.audit()["ok"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("keep out of Narnia", "no province 'narnia'"),
        ("keep out of nor", "could be any of"),
        ("keep out", "Name 1 to 8 provinces"),
        ("ally against prussia", "no power 'prussia'"),
        ("ally", "Against whom?"),
        ("ally against italy", "Italy is out of the game"),
        ("ally against germany", "fight myself"),
        ("ally against france", "That is you"),
        ("support", "Write it like"),
        ("support waive", "Write it like"),
        ("support A BUR - Narnia", "no province 'narnia'"),
        ("support A PAR - BUR", "no unit in Paris"),
        ("support F BUR - BEL", "The unit there is A BUR"),
        ("support A BUR - MOS", "A BUR cannot move to Moscow"),
        ("support A BUR - GAS", "No unit of mine can give support in Gascony"),
        ("support F NTH - BEL", "neither yours nor mine"),
        ("yes", "no offer"),
        # These would only give its centres away.
        ("support A BUR - MUN", "Munich is mine"),
        ("keep out of MUN", "Munich is mine"),
        ("keep out of BEL HOL", "my claim to Belgium"),
        ("support A BUR - BEL", "better things to do"),
        ("peace", "Get out of Kiel first"),
    ],
)
def test_a_bad_deal_is_declined_once_with_its_reason_and_changes_no_order(text, reason):
    units = "F: A BUR, A KIE | G: A RUH | E: F NTH"
    with against_germany(units, "F: PAR, MAR | G: MUN, KIE | E: LON") as game:
        before = orders(game)
        [answer] = ask(game, text)
        assert answer.startswith("Declined: ")
        assert reason in answer
        assert not game.play_ai(watcher="france")["news"]
        assert (orders(game), deals(game)) == (before, [])


def test_other_text_gets_the_forms_once_in_a_game_and_changes_no_order():
    with opening() as game, opening() as silent:
        assert ask(game, "Good morning", "all") == [PRIMER_TEXT]
        assert ask(game, "Good morning", "austria") == []
        while game.status("france")["turn"] < 16:
            for each in (game, silent):
                each.stand_in("france", "easy")
                each.play_ai()
        assert game.referee_view() == silent.referee_view()
        assert ask(game, "Good evening", "austria") == []


TRUCE = "F: A BUR, A PAR | G: A MUN, A BER | R: A WAR", "F: PAR, MAR | G: MUN, BER | R: WAR, MOS"


@both_games
def test_a_cheat_loses_its_deals_and_is_refused(rules):
    with against_germany(*TRUCE, "S1901M", rules) as game:
        assert ask(game, "peace")[0].startswith("Agreed")
        game.order("russia", "end")
        [notice] = end(game, "A BUR - MUN")
        assert notice == "Ended: all our deals. We had agreed `peace`, and you ordered A BUR - MUN."
        assert deals(game) == deals(game, "germany") == []
        assert ask(game, "keep out of NAO") == [
            "Declined: keep out of NAO. You broke your word in 1901."
        ]
        assert ask(game, "keep out of NAO", seat="russia")[0].startswith("Agreed")


def test_a_breach_is_remembered_for_years_and_is_at_last_forgiven():
    with opening() as game:
        game.order("france", "A PAR - BUR")
        assert ask(game, "keep out of BUR")[0].startswith("Agreed")
        end(game)
        while (phase := game.view("france")["phase"]) != "S1905M":
            if phase.endswith("M"):
                assert "your word in 1901" in ask(game.simulate(), "keep out of NAO")[0]
            game.stand_in("france", "easy")
            game.play_ai()
        [*_, memo] = [row for row in game.log(None, kind="memo") if row["seat"] == "germany"]
        assert memo["data"]["trust"]["broken"] == {"FRANCE": [1901]}
        assert "your word" not in ask(game, "keep out of NAO")[0]


def test_a_deal_that_is_kept_runs_out_and_is_remembered():
    with opening() as game:
        ask(game, "keep out of BUR")
        assert end(game) == []
        assert game.status("france")["deals"] == [
            {"with": "GERMANY", "terms": "keep out of BUR", "last_year": 1901}
        ]
        while game.view("france")["phase"] != "S1902M":
            end(game)
        assert deals(game) == []
        assert game.status("france", at=2)["deals"]
        [*_, memo] = [row for row in game.log(None, kind="memo") if row["seat"] == "germany"]
        assert memo["data"]["trust"] == {"kept": {"FRANCE": [1]}}


@both_games
@pytest.mark.parametrize(
    ("french", "german", "is_kept"),
    [("BEL", "HOL, DEN, KIE", True), ("BEL, HOL, DEN", "KIE", False)],
)
def test_it_keeps_its_word_unless_the_gain_is_large(rules, french, german, is_kept):
    units, centers = (
        "F: A SPA | G: A RUH, A KIE, F HEL",
        f"F: SPA, {french} | G: MUN, BER, {german}",
    )
    with scene(units, centers, "S1901M", rules) as game:
        game.say("france", ["germany"], "peace")
        game.say("germany", ["france"], "yes")
        game.advance()
        game.host.seat("germany", "standard")
        game.play_ai()
        assert ("A RUH - BEL" not in orders(game)) == is_kept
        confession = "Ended: all our deals. I broke my word, for the prize was too great."
        assert end(game) == [confession] * (not is_kept)


@both_games
def test_it_turns_on_a_power_that_is_close_to_winning(rules):
    centers = "F: PAR, MAR, BRE, SPA, POR, LON, EDI, LVP, TUN, ROM, NAP, VEN, NWY | G: MUN | R: WAR"
    with against_germany("F: A PIC | G: A MUN | R: A WAR", centers, "F1901M", rules) as game:
        assert ask(game, "keep out of NAO; peace")[0].startswith("Agreed")
        game.order("russia", "end")
        assert end(game, "A PIC - BEL") == ["Ended: all our deals. You are too close to winning."]
        assert ask(game, "peace") == ["Declined: peace. You are too close to winning."]
        assert ask(game, "ally against france", seat="russia") == [
            "Agreed: ally against France until the end of 1903. France must be stopped."
        ]


@pytest.mark.parametrize("level", ["standard", "master"])
def test_no_answer_or_order_depends_on_what_others_keep_secret(level):
    def play(has_secrets):
        with opening(players=["england", "france", "russia", f"germany:{level}"]) as game:
            if has_secrets:
                game.order("france", "A PAR - BUR", "A MAR S A PAR - BUR")
                game.order("england", "F LON - NTH")
                game.say("england", ["france", "russia"], "ally against germany")
                game.say("russia", ["england"], "yes")
                assert deals(game, "england") == [("RUSSIA", "ally against Germany")]
                assert ask(game, "peace", "turkey", "russia")
            return ask(game, "peace\nkeep out of BUR\nsupport A MUN - BUR"), orders(game)

    assert play(True) == play(False)


def test_a_flood_gets_a_bounded_reply_and_stops_no_other_power():
    with opening(players=["england", "france"]) as game:
        for number in range(300):
            game.say("france", ["germany"], f"keep out of place{number}\n" * 400)
        answers = heard(game.play_ai(watcher="france")["news"])
        assert len(answers) == MAX_OFFERS + 1
        assert "enough for one phase" in answers[-1]
        assert ask(game, "peace") == []
        assert ask(game, "keep out of NAO", seat="england")[0].startswith("Agreed")


def test_a_simulation_deals_as_a_game_does():
    def play(game):
        game.play_ai()
        told = ask(game, "peace", "all") + end(game, "A PAR - BUR") + end(game, "A BUR - MUN")
        return told, game.status("france"), game.referee_view()

    with Game.create(None, "calhamer", ["france"], seed="7") as game:
        simulation = Simulation.create("calhamer", ["france"], seed="7")
        assert play(game) == play(simulation)
        assert game.simulate().status("france") == simulation.copy().status("france")
        assert len(deals(game)) == 5


def test_a_deal_in_a_turn_that_is_taken_back_is_void():
    with opening() as game:
        ask(game, "keep out of NAO")
        end(game)
        ask(game, "keep out of BAR")
        game.undo("france")
        assert deals(game) == [("GERMANY", "keep out of NAO")]
        assert end(game) == []
        assert deals(game) == [("GERMANY", "keep out of NAO")]
        assert game.audit()["ok"]


def test_a_stand_in_keeps_the_seats_word_and_writes_nothing():
    with opening(players=["france", "germany"]) as game:
        game.say("germany", ["france"], "keep out of BUR SPA GAS PIC PIE\npeace")
        game.say("france", ["germany"], "ok: keep out of BUR SPA GAS PIC PIE")
        assert heard(game.stand_in("france", "master")["news"]) == []
        assert not {text[-3:] for text in orders(game, "france")} & {"BUR", "SPA", "GAS", "PIC"}
        assert [each["terms"] for each in game.status("france")["offers"]] == ["peace"]


def test_a_deal_can_be_made_in_winter():
    with against_germany(*TRUCE[:1], "F: PAR, MAR, BRE | G: MUN, BER | R: WAR", "W1901A") as game:
        assert ask(game, "keep out of NAO; support A BUR - RUH") == [
            "Agreed: keep out of NAO until the end of 1902. I was not going that way.",
            "Declined: support A BUR - RUH. Nothing can be supported in this phase.",
        ]


def test_two_powers_may_support_one_move_but_a_unit_cannot_make_two():
    units = "F: A PIC | E: F NTH | G: A RUH | I: A BEL"
    with against_germany(units, "F: PAR | E: LON | G: HOL, MUN, KIE | I: BEL") as game:
        assert ask(game, "support A RUH - BEL")[0].startswith("Agreed")
        assert "promised already" in ask(game, "support A RUH - BUR")[0]
        assert orders(game) == ["A RUH - BEL"]
    with scene(units, "F: PAR | E: LON | G: MUN | I: BEL") as game:
        game.say("france", ["england", "germany"], "support A PIC - BEL")
        for seat in ("england", "germany"):
            game.say(seat, ["france"], "yes")
        assert game.hint("france")[0] == "A PIC - BEL"
        assert game.hint("england")[0] == "F NTH S A PIC - BEL"


def test_an_idle_unit_stands_by_an_ally():
    with scene("F: A SPA | G: A POR | I: F MAO", "F: SPA | G: POR | I: MAR") as game:
        assert game.hint("germany")[0] != "A POR S A SPA"
        game.say("france", ["germany"], "ally against italy")
        game.say("germany", ["france"], "agreed")
        game.stand_in("germany")
        assert orders(game) == ["A POR S A SPA"]


def test_it_retreats_to_no_centre_of_a_partner():
    """It has no home centre, in which it might prefer to build the army again."""
    units, centers = "F: A PAR | G: A BEL | E: F NTH, F ENG", "F: PAR, HOL | G: DEN | E: LON, EDI"
    with scene(units, centers, "F1901M") as game:
        game.order("england", "F ENG - BEL", "F NTH S F ENG - BEL")
        game.advance()
        game.say("france", ["germany"], "peace")
        assert game.hint("germany")[0] == "A BEL R HOL"
        game.say("germany", ["france"], "ok")
        assert game.hint("germany")[0] in ("A BEL R RUH", "A BEL R BUR", "A BEL R PIC")
