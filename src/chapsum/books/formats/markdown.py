"""Markdown's links, pictures and escapes, which are markup and no words of the book."""

import re

_UNSHOWN = re.compile(r"<!--(?:[^<-]|-(?!->))*+-->|^:::.*|</?(?:div|span|a|p|br|hr|center)\b[^<>]*>", re.M)
_TARGET = r"\((?:[^()\n]|\([^()\n]*\))*+\)(?:\{[^{}\n]*\})?"
_PICTURE = re.compile(rf"!\[([^\[\]]*)\]{_TARGET}")
_LINK = re.compile(rf"\[([^\[\]]*)\]{_TARGET}")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~]|$)", re.MULTILINE)


def without_markup(text: str) -> str:
    """The text with its headings and emphasis still marked, and each picture as a bracketed caption."""
    text = _UNSHOWN.sub(" ", text)
    text = _PICTURE.sub(lambda picture: f"[Picture: {picture[1]}]" if picture[1] else "", text)
    return _ESCAPE.sub(r"\1", _LINK.sub(r"\1", text))
