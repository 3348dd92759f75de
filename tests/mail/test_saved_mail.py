"""A turn file is found in an e-mail as mail programs save it."""

import html
import subprocess
import sys
from base64 import encodebytes
from email.message import EmailMessage
from pathlib import Path

import pytest

from empire import Game
from empire.together import envelope

from .post import head, play_and_send, posted, refusal

MBOX = b"From ann@example.org Mon Jan  5 09:00:00 2026\n"


def letter(body="Your move, à bientôt.\n", **how):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "ann@example.org", "bob@example.org", "Wär"
    message.set_content(body, **how)
    return message


def attached(data, body="See the file.\n", kind="application/octet-stream"):
    message = letter(body)
    message.add_attachment(data, *kind.split("/"), filename="turn.txt")
    return message


def forwarded(inner):
    message = letter()
    message.add_attachment(inner)
    return message


def page(text):
    """As web mail writes it, with entities for signs and places to break long words."""
    lines = [f"{html.escape(line[:9])}<wbr>{html.escape(line[9:])}" for line in text.splitlines()]
    body = "<br>".join(lines).replace("+", "&#43;").replace("/", "&#x2F;").replace(" ", "&nbsp;")
    return f'<html><head><style>p {{margin: 0}}</style></head><div dir="ltr">{body}</div></html>'


def quoted_page(text):
    return letter(page(text), subtype="html", cte="quoted-printable")


def both_ways(text):
    message = letter(text, cte="quoted-printable")
    message.add_alternative(page(text), subtype="html", cte="quoted-printable")
    return message


def one_line(text):
    return " ".join(text.split())


SAVED = {
    "attached": lambda text: attached(text.encode()),
    "attached in UTF-16": lambda text: attached(text.encode("utf-16"), kind="text/plain"),
    "attached in UTF-16, unmarked": lambda text: attached(text.encode("utf-16-be")),
    "base64 body": lambda text: letter(posted(text), cte="base64"),
    "quoted-printable body": lambda text: letter(one_line(text), cte="quoted-printable"),
    "Latin-1 body": lambda text: letter(f"Grüße\n{text}", charset="latin-1", cte="base64"),
    "HTML body": lambda text: letter(page(posted(text)), subtype="html", cte="8bit"),
    "HTML in base64": lambda text: letter(page(text), subtype="html", cte="base64"),
    "text and HTML": both_ways,
    "with padded lines": lambda text: bytes(quoted_page(text)).replace(b"=\n", b"= \t\r\n"),
    "on an old Mac": lambda text: bytes(quoted_page(text)).replace(b"\n", b"\r"),
    "with a boundary in pieces": lambda text: (
        f"Content-Type: multipart/mixed; boundary*0=a; boundary*=b\n\n{text}".encode()
    ),
    "with a boundary in no charset": lambda text: (
        f"Content-Type: multipart/mixed; boundary*=idna''%ff\n\n{text}".encode()
    ),
    "HTML alone": lambda text: page(text).encode(),
    "forwarded twice": lambda text: forwarded(forwarded(attached(text.encode()))),
    "forwarded as a file": lambda text: attached(bytes(attached(text.encode()))),
    "forwarded in base64": lambda text: (
        b"Content-Type: message/rfc822\nContent-Transfer-Encoding: BASE64 \n\n"
        + encodebytes(bytes(attached(text.encode())))
    ),
    "mbox": lambda text: MBOX + bytes(attached(text.encode())),
    "mbox of two": lambda text: MBOX + bytes(both_ways("Hi")) + MBOX + bytes(both_ways(text)),
    "on Windows": lambda text: bytes(attached(text.encode())).replace(b"\n", b"\r\n"),
    "saved in UTF-16": lambda text: f"\n{attached(text.encode())}".encode("utf-16"),
    "wrongly labelled": lambda text: b"Content-Transfer-Encoding: base64\n\n" + text.encode(),
    "below the last part": lambda text: bytes(attached(b"")) + text.encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_turn_is_found_and_the_mail_is_never_overwritten(empire, opening, how):
    saved = bytes(SAVED[how](opening))
    Path("saved.eml").write_bytes(saved)
    assert empire("mail", "receive", "saved.eml").code == 0
    assert head("empire.db") == head("red.db")
    assert empire("mail", "receive", "saved.eml", "--json").json["events"] == 0
    empire("end")
    assert empire("mail", "send", "saved.eml", "--json").json["error"]["code"] == "file-exists"
    assert Path("saved.eml").read_bytes() == saved


def test_the_library_takes_the_attached_turn_beside_a_quoted_one(opening, reply):
    saved = attached(reply.encode(), body=posted(opening)).as_string()
    assert Game.receive_mail(saved, "red.db")["sender"] == "blue"
    assert head("red.db") == head("blue.db")


def test_a_cut_attachment_is_not_hidden_by_a_quoted_turn(opening, reply):
    saved = attached(reply[:-60].encode(), body=posted(opening)).as_string()
    assert "cut short" in refusal(saved, "red.db").message


def test_mail_with_no_turn_says_so(empire):
    assert "no turn file" in refusal(attached(b"\x89PNG\0\0\xff").as_string(), "red.db").message


def nested(depth):
    part = "Content-Type: multipart/mixed; boundary={0}\n\n--{0}\n"
    return "".join(map(part.format, range(depth)))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: nested(5000), "over 16 deep"),
        (lambda: nested(1) + "\n--0\n" * 2000, "over 2,000 parts"),
        (lambda: nested(1) + "\n" * envelope.MAX_LINES, "over 1,000,000 lines"),
    ],
)
def test_a_message_past_a_limit_gives_only_the_turns_in_plain_sight(opening, make, words):
    error = refusal(make(), "blue.db")
    assert (error.code, words in error.message) == ("mail-too-large", True)
    assert Game.receive_mail(make() + opening, "blue.db")["events"]


def test_the_limit_on_turns_is_for_all_the_parts_together(empire):
    message = letter()
    for part in range(3):
        turns = (f"BEGIN EMPIRE MAIL V1 {part}x{n} END EMPIRE MAIL\n" for n in range(200))
        message.add_attachment("".join(turns).encode(), "text", "plain")
    assert "over 500 turns" in refusal(message.as_string(), "red.db").message


def test_a_turn_that_is_there_in_two_forms_counts_once(opening, monkeypatch):
    with Game.open("red.db") as game:
        monkeypatch.setattr("empire.together.turn_file.MAX_EVENTS", game.audit()["events"])
    assert Game.receive_mail(both_ways(opening).as_string(), "blue.db")["events"]


def test_only_reading_mail_imports_the_parser(reply):
    Game.receive_mail(reply, "red.db")
    Game.receive_mail(play_and_send("red.db", "red"), "blue.db")
    script = "import sys, empire_cli.app as app; app.run(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "end", "-g", "blue.db"]
    loaded = subprocess.check_output(command, text=True).split()
    assert "empire.together.turn_file" in loaded
    assert "empire.together.envelope" not in loaded
