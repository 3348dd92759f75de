"""Orders as players write them."""

import pytest

from empire import MalformedOrder, OrderRefused

from .cases import scene

UNITS = (
    "E: A LON, F NTH, F ENG, F EDI | A: A TYR "
    "| F: A MAR, A PAR, A PIC, F MAO, F SPA/SC, F STP/NC, F WES, A SER, A BER"
)

SPELLINGS = {
    "A PAR - GAS": [
        *("par gas", "a.par.-gas.", "ARMY PARIS TO GASCONY", "Paris --> Gasc", "A Par\u2013Gas"),
        *(
            "A Par \u27f6 Gas",
            "move a par to gas",
            "1. A Par > Gas",
            "French army in Paris - Gascony",
        ),
        *("France: A[Par]=>Gas", "\uff21 \uff30\uff41\uff52 - Gas", "A\tPar\u00a0- Gas"),
    ],
    "F MAO - SPA/NC": [
        *(
            "F Mid-Atlantic - Spain (north coast)",
            "F Mid Atl-Spa(n)",
            "mao - spa n.c.",
            "Mao-SpaNC",
        ),
        *("F Mid-Atlantic Ocean-Spa/north", "F MAO - Spain, North Coast", "F Mid-Spa [nc]"),
    ],
    "F SPA/SC - LYO": ["F Spa - Gulf of Lyons", "F Spain (sc) - G Lyon"],
    "F STP/NC - BAR": ["F St. Pete - Barents", "Saint Petersburg nc to Bar Sea"],
    "F WES - TYS": ["F W Med - Tyrr Sea", "F Western Med.-Tyn"],
    "A MAR H": ["Marseille holds", "hold mar", "A Mar xxx", "A Mar-Hold"],
    "A MAR S A PAR - BUR": [
        "Mar S Par Bur",
        "support A MAR A PAR BUR",
        "a mar sup fre a par - bur",
    ],
    "A PAR S A MAR - GAS": ["Par s Mar-Gas"],
    "A PAR S A PIC": ["A Par supports A Pic to hold", "par s pic h"],
    "A PIC S F ENG - BEL": [
        *("A Pic S English F English Channel - Belgium", "Pic S Eng F Eng-Bel", "Pic SF Eng-Bel"),
        *("A Pic S Eng - Bel", "A Pic S English Channel to Bel", "A Pic S English Eng - Bel"),
    ],
    "A BER S A TYR - MUN": ["Ber S Austria-Hungary A Tyrol - Mun"],
    "A PIC - BEL VIA": ["A Pic - Bel by convoy", "Pic-Eng-Bel", "A Pic - Bel via Channel"],
    "F MAO C A LON - POR": ["F Mao convoy English A Lon-Eng-Mao-Por", "convoy F MAO A LON POR"],
}


@pytest.mark.parametrize(
    ("typed", "means"), [(typed, means) for means, all in SPELLINGS.items() for typed in all]
)
def test_a_spelling(typed, means):
    with scene(UNITS) as game:
        game.order("france", typed)
        assert game.view("france")["orders"] == [means]


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("Army Berlin lands", "A BER L"),
        ("ber l", "A BER L"),
        ("disembark A Ber", "A BER L"),
        ("A Pic boards", "A PIC B"),
        ("A Pic boards F Bre", "A PIC - BRE B"),
        ("Pic - Bre (board)", "A PIC - BRE B"),
        ("A+F Ber - Bal", "A/F BER - BAL"),
    ],
)
def test_a_spelling_of_1958(typed, means):
    with scene("F: A/F BER, A PIC, F BRE", rules="calhamer") as game:
        game.order("france", typed)
        assert game.view("france")["orders"] == [means]


@pytest.mark.parametrize(
    ("typed", "code", "words"),
    [
        ("F Mao - Nor", "ambiguous-name", ["North Sea (NTH)", "Norway (NWY)", "NAO", "NAF", "NWG"]),
        ("F Mao - Gulf", "ambiguous-name", ["BOT", "LYO"]),
        ("A Par - Burgendy", "bad-syntax", ["Did you mean Burgundy?"]),
        ("A Mar - Switzerland", "bad-syntax", ["impassable"]),
        ("F Mao - Spa/ec", "bad-syntax", ["NC or SC"]),
        ("A Par - Bur - Mun", "bad-syntax", ["BUR"]),
        ("A Par", "bad-syntax", ["A PAR H"]),
        ("", "bad-syntax", []),
    ],
)
def test_what_cannot_be_read_says_why(typed, code, words):
    with scene(UNITS) as game, pytest.raises(MalformedOrder) as caught:
        game.order("france", typed)
    assert caught.value.code == code
    assert all(word in caught.value.message for word in words)


def test_headings_and_several_orders_on_a_line():
    with scene(UNITS) as game:
        game.order("france", "FRANCE:", "Par-Bur; Mar H", "France")
        assert game.view("france")["orders"] == ["A PAR - BUR", "A MAR H"]
        with pytest.raises(OrderRefused, match="--as england"):
            game.order("france", "England:", "end")
        assert "france" in game.view("france")["awaiting"]


@pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
def test_every_legal_order_reads_back_as_itself(rules):
    with scene(UNITS, rules=rules) as game:
        orders = game.legal("france")[:-2]
        assert len(orders) > 60
        for order in orders:
            assert game.order("france", order.lower())["news"][0]["order"] == order
