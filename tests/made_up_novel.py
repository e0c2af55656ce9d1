"""A novel of seeded nonsense with key events, and the ways in which editions of one text differ."""

import random
import re
import textwrap

from chapsum.text.segments import sentences

NUMBER = 900001
_SYLLABLES = [start + end for start in "bcdfghlmnprstvw" for end in ("a", "en", "il", "or", "us")]


def _sentence(draw):
    words = ["".join(draw.choices(_SYLLABLES, k=draw.randint(1, 2))) for _ in range(draw.randint(8, 24))]
    text = " ".join(words).capitalize() + "."
    return f'"{text}"' if draw.random() < 0.3 else text


def chapter_row(number, gutenberg_id=NUMBER):
    draw = random.Random(f"{gutenberg_id}/{number}")
    paragraphs = [" ".join(_sentence(draw) for _ in range(draw.randint(2, 5))) for _ in range(14)]
    text = "\n\n".join([f"CHAPTER {number}", *(textwrap.fill(paragraph, 70) for paragraph in paragraphs)])
    spans = [list(span) for span in draw.sample(sentences(text), 9)]
    events = [
        {"text": f"Event {weight}.", "weight": weight, "places": [[spans.pop()], [spans.pop(), spans.pop()]]}
        for weight in (1, 2, 3)
    ]
    named = {
        "id": f"tale-{gutenberg_id}/{number}",
        "book": f"Tale {gutenberg_id}",
        "gutenberg_id": gutenberg_id,
    }
    return named | {"text": text, "target_words": 50 + number, "events": events}


def book_text(rows):
    contents = "\n".join(row["text"].partition("\n")[0] for row in rows)
    body = "\n\n\n\n".join(row["text"] for row in rows)
    return f"A Tale\n\nCONTENTS\n\n{contents}\n\n\n{body}\n\n\n*** END OF THE PROJECT GUTENBERG EBOOK ***\n"


def rewrapped(text, width):
    return "\n\n".join(textwrap.fill(" ".join(block.split()), width) for block in re.split(r"\n{2,}", text))


def requoted(text):
    return re.sub(r'(?<!\S)"', "‘", text).replace('"', "’")


def corrected(text, seed, share=0.02):
    """Change a letter in some words."""
    draw = random.Random(seed)
    return re.sub(
        r"\b[a-z]{3,}\b", lambda word: word[0][:-1] + "y" if draw.random() < share else word[0], text
    )
