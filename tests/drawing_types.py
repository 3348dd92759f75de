"""For mypy: each game's drawing and painter take what the shared code hands them."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cli import calhamer, deluxe, diplomacy, drake
    from cli.calhamer import picture as calhamer_picture
    from cli.deluxe import picture as deluxe_picture
    from cli.diplomacy import picture as diplomacy_picture
    from cli.drake import picture as drake_picture
    from cli.drawing import BulletinDrawing, Drawing, OddsDrawing, VerdictDrawing
    from cli.pictures.painting import Painter
    from empire.deluxe.shapes import DeluxeStatus, Odds
    from empire.deluxe.view import DeluxeView
    from empire.diplomacy.shapes import DiplomacyStatus, DiplomacyView
    from empire.drake.shapes import DrakeStatus
    from empire.drake.view import DrakeView

    deluxe_text: Drawing[DeluxeView, DeluxeStatus] = deluxe
    deluxe_odds: OddsDrawing[Odds] = deluxe
    deluxe_painter: Painter[DeluxeView] = deluxe_picture

    drake_text: Drawing[DrakeView, DrakeStatus] = drake
    drake_painter: Painter[DrakeView] = drake_picture

    diplomacy_text: Drawing[DiplomacyView, DiplomacyStatus] = diplomacy
    diplomacy_bulletin: BulletinDrawing[DiplomacyView] = diplomacy
    diplomacy_verdict: VerdictDrawing = diplomacy
    diplomacy_painter: Painter[DiplomacyView] = diplomacy_picture

    calhamer_text: Drawing[DiplomacyView, DiplomacyStatus] = calhamer
    calhamer_painter: Painter[DiplomacyView] = calhamer_picture
