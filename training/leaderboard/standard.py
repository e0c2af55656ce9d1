"""The entries of chapsum's own leaderboard, which can be made anew on any chapters."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Literal, NamedTuple, cast

from chapsum.errors import InputError
from chapsum.io.rows import Row
from chapsum.metrics.scores.predictions import Chapters, Predictions, has_places
from chapsum.modeling.coverage.extractor import CoverageExtractor
from chapsum.modeling.extractors import load_extractor
from chapsum.modeling.selection import Extractor
from chapsum.training.leaderboard.abstractive import BART, Abstractor
from chapsum.training.leaderboard.bounds import BOUNDS
from chapsum.training.leaderboard.entries import carry_over, progress, score_predictions, shortest_chapters
from chapsum.training.leaderboard.event_pyramid import with_event_pyramid
from chapsum.training.leaderboard.fingerprints import budget
from chapsum.training.leaderboard.peers import SumyMethod, sumy_extract, word_list
from chapsum.training.leaderboard.results import Kind, Result

ALL = "all"
_BART_CHAPTERS = 5
_PATHS = {
    "bushy": "The most linked paragraphs.",
    "depth-first": "A path along the links between paragraphs.",
    "segmented-bushy": "The most linked paragraphs of each segment.",
    "augmented-bushy": "Each segment's first paragraph, then its most linked.",
    "lead-paragraphs": "The first paragraphs.",
    "random-paragraphs": "Paragraphs drawn at random.",
}


class Standard(NamedTuple):
    """How an entry is made, and what the leaderboard says of it. `sees` names the references it needs."""

    summarize: Callable[[Row], str | None]
    group: str | None
    note: str
    kind: Kind = "system"
    sees: Literal["summaries", "events"] | None = None


@cache
def _extractor(name: str) -> Extractor:
    return load_extractor(name)


def _model(name: str, group: str, note: str) -> Standard:
    return Standard(lambda row: _extractor(name).summarize(row.text, budget(row)).text, group, note)


def _sumy(method: SumyMethod, label: str) -> Standard:
    note = f"{label}, stemmed, with sumy's stop words."
    return Standard(lambda row: sumy_extract(method, row.text, budget(row)), "sumy", note)


def _word_list(row: Row) -> str:
    return word_list(cast(CoverageExtractor, _extractor("coverage")), row.text, budget(row))


def _abstract(model: Abstractor, row: Row) -> str:
    return model.write(row.text, budget(row))


STANDARD = {
    "events": _model("events", "chapsum", "The default model, trained on key events."),
    "coverage": _model("coverage", "chapsum", "Trained to share words with a study guide."),
    "k-sentences": _model("k-sentences", "Ladhak 2020", "The model K on sentences, as it ships."),
    "lead": _model("lead", "baseline", "The first sentences."),
    "random": _model("random", "baseline", "Sentences drawn at random."),
    "sumy-lexrank": _sumy("lexrank", "LexRank"),
    "sumy-textrank": _sumy("textrank", "TextRank"),
    **{name: _model(name, "Mitra et al. (1997)", note) for name, note in _PATHS.items()},
    "word-list": Standard(
        _word_list, None, "The words that coverage finds likeliest in a summary, in no sentence.", "control"
    ),
    **{
        name: Standard(bound.summarize, None, bound.note, bound.kind, bound.sees)
        for name, bound in BOUNDS.items()
    },
    "bart": Standard(
        partial(_abstract, Abstractor(BART)),
        "abstractive",
        f"{BART}, greedy, in parts of up to 900 tokens, on each book's {_BART_CHAPTERS} shortest chapters.",
        "subset",
    ),
}


class Corpora:
    """The chapters to score on: the references, and perhaps others that give the reference summaries."""

    def __init__(self, references: Chapters, guides: Chapters | None = None) -> None:
        self.references = _without(references, summaries=[]) if guides else references
        self.guides = _without(guides, events=None) if guides else references
        self.each = [self.guides, self.references] if guides else [references]

    def has(self, kind: Literal["summaries", "events"] | None) -> bool:
        """Whether there are references of this kind."""
        if kind == "events":
            return any(map(has_places, self.references.values()))
        return kind is None or any(row.summaries for row in self.guides.values())


def choose_entries(names: Sequence[str], corpora: Corpora) -> list[str]:
    """The named entries, checked; for "all", every one that the references allow."""
    for name in names:
        if name != ALL and name not in STANDARD:
            raise InputError(f"{name}: no such standard entry; choose from {ALL}, {', '.join(STANDARD)}")
        if name != ALL and not corpora.has(STANDARD[name].sees):
            raise InputError(f"{name}: needs references that have {STANDARD[name].sees}")
    possible = [name for name, entry in STANDARD.items() if corpora.has(entry.sees)]
    return [name for name in possible if name in names or ALL in names]


def make_entry(
    name: str, corpora: Corpora, stored: Result | None, *, meteor: bool = True, judged: int | None = None
) -> Result | None:
    """Run and score an entry, with the event pyramid if `judged`; None if it can summarize no chapter."""
    entry, result, predictions = STANDARD[name], stored, {}
    # What sees the references, or is slow, runs on one corpus; the other takes its summaries by id.
    source = corpora.guides if entry.sees == "summaries" else corpora.references
    if entry.kind == "subset":
        source = shortest_chapters(source, _BART_CHAPTERS)
    made = _predict(name, source)
    if not made:
        return None
    for chapters in [corpora.guides] if entry.kind == "guide" else corpora.each:
        predictions = {id_: made[id_] for id_ in chapters if id_ in made}
        if entry.kind in ("system", "control"):
            predictions |= _predict(name, _unlike(chapters, source))
        if predictions:
            new = score_predictions(name, predictions, chapters, kind=entry.kind, meteor=meteor)
            result = carry_over(result, new.model_copy(update={"group": entry.group, "note": entry.note}))
    if judged and result and entry.kind != "guide":
        return with_event_pyramid(result, predictions, corpora.references, judged)
    return result


def _predict(name: str, chapters: Chapters) -> Predictions:
    summaries = {id_: STANDARD[name].summarize(row) for id_, row in progress(chapters.items(), name)}
    return {id_: summary for id_, summary in summaries.items() if summary is not None}


def _unlike(chapters: Chapters, others: Chapters) -> Chapters:
    """The chapters that the others lack, or have with another text or budget."""
    known = {id_: (row.text, budget(row)) for id_, row in others.items()}
    return {id_: row for id_, row in chapters.items() if known.get(id_) != (row.text, budget(row))}


def _without(chapters: Chapters, **blank: object) -> Chapters:
    return {id_: row.model_copy(update=blank) for id_, row in chapters.items()}
