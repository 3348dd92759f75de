"""Play by mail: each person keeps a copy of the game, and turn files carry the move between them.

The copies never diverge, because at any head just one of them can write: that of the person who
is to move. A turn file never leaves with a computer awaited, so the sender's copy plays those.
"""

import os
from contextlib import closing
from pathlib import Path
from typing import TypedDict

from ..errors import BadInput, DamagedGame, EmpireError, OrderRefused
from ..reading.text import find_name, quote
from ..store.audit import audit_after
from ..store.files import already_exists, new_file, new_game
from ..store.history import History
from ..store.log import Correspondent, Log, owner_of
from ..store.recorder import Recorder
from .turn_file import (
    Turn,
    cut_short,
    holds_only_a_turn,
    read_mail_file,
    read_message,
    write_turn,
)

Roster = dict[str, Correspondent]


class Sent(TypedDict):
    to: str | None  # the person to move, unless that is the sender, or nobody
    head: str
    text: str


class Received(TypedDict):
    sender: str
    seat: str | None  # whose copy this is, once that is known
    events: int  # how many were new
    head: str


def _people(history: History) -> list[str]:
    return [player.name for player in history.setup.players if player.kind == "human"]


def _to_move(head: Recorder) -> str | None:
    """Where several people are awaited at once, they move in seat order."""
    people = _people(head.history)
    awaited = (head.state.seats[seat] for seat in head.state.awaiting())
    return next((name for name in awaited if name in people), None)


def _roster(history: History) -> Roster:
    """What the copy knows of each person. One that was never mailed might be anybody's."""
    known = history.log.correspondents()
    return {name: known.get(name, Correspondent(not known, 0)) for name in _people(history)}


def _claim(roster: Roster, seat: str) -> Roster:
    if seat not in roster:
        raise BadInput(
            "bad-player", f"No person plays {quote(seat)}. Give --as one of: {', '.join(roster)}."
        )
    if not roster[seat].here:
        raise _elsewhere(roster, seat)
    return {name: each._replace(here=name == seat) for name, each in roster.items()}


def _elsewhere(roster: Roster, seat: str) -> OrderRefused:
    return OrderRefused(
        "mailed-copy",
        f"{seat} plays by mail, on another copy. Give your own seat: "
        f"--as {owner_of(roster) or 'SEAT'}.",
    )


# Writing to a mailed copy


def require_move(head: Recorder, seat: int | None) -> None:
    """Refuse a seat, or the referee, whose writing could part this copy from the others."""
    roster, state = head.history.log.correspondents(), head.state
    if seat is None:
        raise OrderRefused(
            "mailed-copy",
            "This game is played by mail, so no copy can end another's turn or act as its host. "
            "`empire fork NEW` makes one that is free of the mail.",
        )
    if state.winners is not None:
        state.require_accepted(seat)
    name = state.seats[seat]
    if name in roster and not roster[name].here:
        raise _elsewhere(roster, name)
    mover = _to_move(head)
    if seat not in state.awaiting() or (name in roster and name != mover):
        raise OrderRefused(
            "not-your-turn",
            f"This game is played by mail, and it is {mover or 'the computer'}'s move, so {name} "
            "can write nothing, not even a message. `empire mail send FILE` passes the move on, "
            "and `empire mail receive FILE` brings it back.",
        )


# Sending


def require_sender(head: Recorder, sender: str, path: Path | None) -> None:
    """All that can be checked before the computers play."""
    history, roster = head.history, _roster(head.history)
    if len(roster) < 2:
        raise BadInput(
            "bad-player", "Mail needs two people. Start a game with `empire new -p ann -p bob`."
        )
    if history.setup.hosting.deadline:
        raise BadInput(
            "usage",
            "A game by mail has no host to keep its deadline. `empire host deadline off` lifts it.",
        )
    _claim(roster, sender)
    if owner_of(roster) is None and sender == _to_move(head):
        # To take --as for the addressee would give this copy to the wrong person for good.
        seats = (event.seat for event in history.log.backward(1, history.head))
        last = next((name for name in seats if name in roster), sender)
        if last != sender:
            raise OrderRefused(
                "mailed-copy",
                f"It is {sender}'s move, and --as names the sender. Give --as {last}; or, if you "
                f"are {sender}, play your turn first.",
            )
    if path is not None and os.path.isfile(path) and not _is_spent(path, history.log):  # noqa: PTH113
        raise already_exists(path)


def _is_spent(path: Path, log: Log) -> bool:
    """Whether a file is a turn that the log already holds, so that to replace it loses nothing."""
    try:
        text = read_mail_file(path)
        last = read_message(text).turns[0].events[-1]
    except BadInput:
        return False
    return holds_only_a_turn(text) and _hash_at(log, last.seq) == last.hash


def send(head: Recorder, sender: str, path: Path | None, mode: int) -> Sent:
    history, state, log = head.history, head.state, head.history.log
    for name, kind in (history.setup.players[seat] for seat in state.awaiting()):
        if kind == "bot":
            raise OrderRefused(
                "not-your-turn", f"The bot {name} is awaited. Play its turn, then send the file."
            )
    roster = _claim(_roster(history), sender)
    roster[sender] = Correspondent(True, head.seq)
    # A file has at least one event, so that it always names a head.
    base = min(_held_by_all(head, roster, sender), head.seq - 1)
    held = {name: each.held for name, each in roster.items()}
    events = list(log.between(base + 1, head.seq))
    text = write_turn(
        Turn(_hash_at(log, 1), sender, held, _hash_at(log, base), events), log.format()
    )
    log.keep_correspondents(roster)
    if path is not None:
        with new_file(path, lambda: _is_spent(path, log), mode) as stream:
            stream.write(text.encode())
    mover = _to_move(head)
    return Sent(to=None if mover == sender else mover, head=head.hash, text=text)


def _held_by_all(head: Recorder, roster: Roster, sender: str) -> int:
    """How many events every receiver has for certain.

    Whoever is out of the game sends no more, so would make each file longer than the last. They
    count for one more round, and again at the end.
    """
    state = head.state
    others = {state.seats.index(name): each.held for name, each in roster.items() if name != sender}
    playing = [held for seat, held in others.items() if state.in_play(seat)]
    if state.winners is not None or len(playing) in (0, len(others)) or not min(playing):
        return min(others.values())
    earlier = head.history.state_at(min(playing))
    return min(playing + [held for seat, held in others.items() if earlier.in_play(seat)])


def _hash_at(log: Log, seq: int) -> str:
    return next((event.hash for event in log.between(seq, seq)), "")


# Receiving


def receive(text: str, path: Path, seat: str | None, if_turn: int | None, mode: int) -> Received:
    """Start or extend the copy at `path`. A refusal leaves it as it was."""
    turns, damaged = read_message(text)
    if os.path.exists(path):  # noqa: PTH110, since Path.exists may raise
        with closing(Log.open(path)) as log, log.writing():
            head = log.head()
            if head and not Recorder(History(log), head).new_play().is_at(if_turn):
                owner = owner_of(log.correspondents())
                return Received(sender=turns[-1].sender, seat=owner, events=0, head=head.hash)
            return _take_in(log, turns, damaged, seat)
    with new_game(path, mode) as log:
        return _take_in(log, turns, damaged, seat)


def _take_in(log: Log, turns: list[Turn], damaged: bool, seat: str | None) -> Received:
    before = log.length()
    for turn in turns:
        _extend(log, turn)
    length = log.length()
    if damaged and length == before:  # then the damaged one is likely the one that was meant
        raise cut_short()
    history = _check_orders(log, before)
    roster = _roster(history)
    owner = owner_of(roster)
    if owner and any(event.seat == owner for event in log.between(before + 1, length)):
        raise EmpireError(
            "mail-diverged",
            f"The turn file has orders for {owner} that this copy never gave. Ask its sender "
            "why. To accept them, receive a whole game into a new file.",
        )
    history.advance(length)
    if log.correspondents() and history.acts(before + 1):
        raise EmpireError(
            "mail-diverged",
            "The turn file has acts of a host, which a game by mail does not have. Ask its sender "
            "why. To accept them, receive a whole game into a new file.",
        )
    for turn in turns:
        roster = _learn(roster, turn)
    if seat is not None:
        roster = _claim(roster, find_name(seat, roster) or seat)
    if roster != log.correspondents():
        log.keep_correspondents(roster)
    sender = max(turns, key=lambda turn: turn.events[-1].seq).sender
    head = _hash_at(log, length)
    return Received(sender=sender, seat=owner_of(roster), events=length - before, head=head)


def _extend(log: Log, turn: Turn) -> None:
    length, first, last = log.length(), turn.events[0], turn.events[-1]
    if length and turn.game != _hash_at(log, 1):
        raise BadInput(
            "mail-other-game",
            f"The turn file is from another game than {log.name}. Name its own with -g PATH.",
        )
    if first.seq > length + 1:
        raise BadInput(
            "mail-out-of-order",
            f"The turn file goes on from turn {first.turn}, and "
            + (f"{log.name} lacks what came before" if length else f"there is no {log.name}")
            + ". Receive the earlier file first, or name your copy with -g PATH.",
        )
    shared = min(length, last.seq)
    theirs = turn.events[shared - first.seq].hash if shared >= first.seq else turn.after
    if theirs != _hash_at(log, shared):
        raise EmpireError(
            "mail-diverged",
            f"The turn file does not continue {log.name}: its history was rewritten, or two "
            "copies played the same move. Compare `empire log --all` with its sender's.",
        )
    log.append(turn.events[shared + 1 - first.seq :])


def _check_orders(log: Log, trusted: int) -> History:
    try:
        return audit_after(log, trusted)
    except DamagedGame as damage:
        raise EmpireError(
            "audit-failed",
            f"The turn file fails the audit at event {damage.seq}: {damage.fault}. Nothing "
            "was taken from it. Ask its sender to run `audit` on their copy.",
        ) from None


def _learn(roster: Roster, turn: Turn) -> Roster:
    """A file tells how far each copy has come, and that its sender's is another."""
    if turn.sender not in roster or len(roster) < 2:
        raise cut_short()
    ours = owner_of(roster) == turn.sender  # a reply quotes our own file
    return {
        name: Correspondent(
            each.here and (ours or name != turn.sender), max(each.held, turn.held.get(name, 0))
        )
        for name, each in roster.items()
    }
