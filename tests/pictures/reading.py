"""Reading back what a page or a picture holds."""

import re
import zlib
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

import orjson

SVG = "{http://www.w3.org/2000/svg}"


def reel(name):
    [packed] = re.findall(r'<script id="reel"[^>]*>([^<]*)<', Path(name).read_text("utf-8"))
    return orjson.loads(zlib.decompress(b64decode(packed)))


def notes(name):
    return [title.text for title in ElementTree.parse(name).iter(f"{SVG}title")]


def words(name):
    return [text.text for text in ElementTree.parse(name).iter(f"{SVG}text")]
