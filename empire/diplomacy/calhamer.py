"""Calhamer's 1958 prototype under the ruleset contract. The adjudicator knows it as `prototype`."""

from ..ruleset import Json, OrderForm
from .options import OPTIONS_OF_1958
from .ruleset import FORMS, Diplomacy
from .world.atlas import standard_atlas

IN_PLACE_OF_CONVOYS = (
    OrderForm("board", "ARMY [PLACE]", "Board a fleet: A LON B, or A WAL - LVP B.", "A LON"),
    OrderForm("land", "ARMY", "Go ashore as the fleet sails away: A NWY L.", "A NWY"),
    OrderForm("capital", "PLACE", "Replace a lost capital, in winter: CAPITAL MAR.", "MAR"),
)


class Calhamer(Diplomacy):
    name = "calhamer"
    title = "Calhamer's 1958 Diplomacy"
    summary = "The prototype: units stack at home, armies board fleets, and 18 units win."
    orders = tuple(
        each
        for form in FORMS
        for each in (IN_PLACE_OF_CONVOYS if form.verb == "convoy" else [form])
    )
    options = OPTIONS_OF_1958
    prototype = True

    def tables(self) -> dict[str, list[Json]]:
        tables, powers = super().tables(), standard_atlas().document["powers"]
        for row in tables["powers"]:
            entry = powers[row["power"]]
            row |= {"capital": entry["capital"], "navy_bases": " ".join(entry["bases"])}
        return tables


RULESET = Calhamer()
