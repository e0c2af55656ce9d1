"""How easy summaries are to follow. Those without `spans` are found in their chapters by their words.

readability.py CORPUS/validation.jsonl.gz PREDICTIONS.jsonl ...

A passage is a run of the summary's words that stands together in one paragraph of the chapter.
"""

import json
import re
import sys
from bisect import bisect_right
from collections import Counter
from pathlib import Path

from results import write_table

from chapsum.io.rows import Row, read_records
from chapsum.modeling.coverage.clause_cuts import NEGATION
from chapsum.text.segments import paragraphs, sentences, split_sentences
from chapsum.text.spans import Span
from chapsum.text.speech import quotations
from chapsum.text.word_arrays import WordArrays, locate
from chapsum.text.words import count_words, tokenize

PRONOUNS = {"he", "she", "they", "his", "her", "their"}
# A label's first word says what the flaw is counted in.
FLAWS = {
    "heading": "Summaries with a heading",
    "unbalanced quotes": "Summaries with unbalanced quotation marks",
    "beginning or end missed": "Summaries that miss the chapter's first or last fifth",
    "scrap": "Sentences of under four words",
    "speech parted from its speaker": "Sentences of speech without the words that attribute them",
    "speech that the text does not attribute": "Sentences of speech that the text does not attribute",
    "stray pronoun": "Sentences that open with a pronoun from outside the summary",
    "negation cut off": "Sentences whose negation is cut off",
}


def find_tokens(summary: list[str], chapter: list[str]) -> list[int]:
    """Where each token of an extract stands: the longest run that matches is taken, again and again."""
    places: list[int] = []
    while len(places) < len(summary):
        rest, start = summary[len(places) :], places[-1] + 1 if places else 0
        best = (0, 0)
        for index in (i for i in range(start, len(chapter)) if chapter[i] == rest[0]):
            pairs = enumerate(zip(rest, [*chapter[index : index + len(rest)], None], strict=False))
            size = next((n for n, (one, other) in pairs if one != other), len(rest))
            remaining = iter(chapter[index + size :])
            if size > best[0] and all(token in remaining for token in rest[size:]):
                best = (size, index)
        places += range(best[1], best[1] + max(best[0], 1))
    return places


def count_flaws(text: str, summary: str, extract: list[Span] | None) -> Counter[str]:
    """What one summary has of each flaw, and how many sentences it has."""
    words, blocks, spans = WordArrays.of(text, [Span(0, len(text))]), paragraphs(text), sentences(text)
    if extract is None:
        places = find_tokens(tokenize(summary), words.tokens)
    else:
        places = (locate(words.start, extract) >= 0).nonzero()[0].tolist()
    sentence, paragraph = locate(words.start, spans), locate(words.start, blocks)
    spoken = locate(words.start, quotations(text, blocks)) >= 0
    chosen, shown = set(sentence[places]) - {-1}, split_sentences(summary)
    narrated, narrated_and_shown = set(paragraph[~spoken]), {paragraph[i] for i in places if not spoken[i]}
    first_token = {sentence[index]: index for index in reversed(places)}
    flaws = Counter(sentences=len(chosen), summaries=1)
    for index in chosen:
        first, inside = first_token[index], [place for place in places if sentence[place] == index]
        if spoken[inside].all():
            introduced = index - 1 in chosen and not spoken[first - 1]
            unshown = paragraph[first] not in narrated_and_shown and not introduced
            flaws["speech parted from its speaker"] += unshown and paragraph[first] in narrated
            flaws["speech that the text does not attribute"] += unshown and paragraph[first] not in narrated
        else:
            flaws["stray pronoun"] += words.tokens[first] in PRONOUNS and index - 1 not in chosen
        kept = text[words.start[inside[0]] : words.start[inside[-1]] + len(words.tokens[inside[-1]])]
        flaws["negation cut off"] += len(NEGATION.findall(kept)) < len(
            NEGATION.findall(spans[index].of(text))
        )
    flaws["scrap"] = sum(count_words(piece) < 4 for piece in shown)
    flaws["heading"] = any(words.start[place] < blocks[0].start for place in places)
    marks = "".join(re.findall("[“”]", summary))
    flaws["unbalanced quotes"] = bool(marks.replace("“”", "") or summary.count('"') % 2)
    fifths = {bisect_right([0.2, 0.8], place / len(words.tokens)) for place in places}
    flaws["beginning or end missed"] = not {0, 2} <= fifths
    return flaws


def shares(chapters: dict[str, str], path: Path) -> list[str]:
    """The share of one system's summaries or sentences that has each flaw."""
    total: Counter[str] = Counter()
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        extract = [Span(*span) for span in row["spans"]] if "spans" in row else None
        total.update(count_flaws(chapters[row["id"]], row["summary"], extract))
    return [f"{100 * total[flaw] / total[label.split()[0].lower()]:.1f}%" for flaw, label in FLAWS.items()]


if __name__ == "__main__":
    chapters = {row.id: row.text for row in read_records(sys.argv[1], Row)}
    systems = {path.stem: shares(chapters, path) for path in map(Path, sys.argv[2:])}
    write_table(
        "events-model.md", "flaws", ["", *systems], zip(FLAWS.values(), *systems.values(), strict=True)
    )
