"""ROUGE, `content` and METEOR of a summary against several references."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from statistics import fmean, harmonic_mean
from typing import Literal, NamedTuple, get_args

from rouge_score_rs import RougeScorer, Score

from chapsum.errors import InputError, require
from chapsum.metrics.scores.references import without_empty
from chapsum.text.segments import split_sentences
from chapsum.text.words import stem, tokenize

MultiReference = Literal["mean", "best", "pooled"]
Sentences = Literal["split", "lines"]

# These see text that is stemmed already, so a word is stemmed once and not once a comparison.
_ALL_WORDS = RougeScorer(["rouge1", "rouge2", "rougeLsum"])
_SINGLE_WORDS = RougeScorer(["rouge1"])
_NAMES = ("rouge1", "rouge2", "rougeL", "content")


class _Prepared(NamedTuple):
    tokens: list[str]
    lines: str
    content: str
    sizes: tuple[int, int, int, int]


@dataclass(frozen=True)
class RougeMetrics:
    """ROUGE-1, ROUGE-2, summary-level ROUGE-L, ROUGE-1 without stop words, and METEOR.

    Attributes:
        multi_reference: Take the mean score over the references or the best one, or pool their counts.
        use_stemmer: Whether ROUGE compares Porter stems. METEOR always does.
        sentences: For ROUGE-L, split sentences here, or take each line as one, as `rouge-score` does.
        meteor: Whether to compute METEOR, which needs WordNet.
    """

    multi_reference: MultiReference = "mean"
    use_stemmer: bool = True
    sentences: Sentences = "split"
    meteor: bool = True

    def __post_init__(self) -> None:
        for name, kind in (("multi_reference", MultiReference), ("sentences", Sentences)):
            if (value := getattr(self, name)) not in get_args(kind):
                raise InputError(f"{name} is {value!r}; choose from {', '.join(get_args(kind))}")

    def settings(self) -> dict[str, object]:
        """The fields of a signature. Fails if METEOR is wanted and WordNet is missing."""
        return {
            "refs": self.multi_reference,
            "stem": self.use_stemmer,
            "sentences": self.sentences,
            "meteor": self.meteor and _wordnet_version(),
        }

    def score(self, prediction: str, references: Sequence[str]) -> dict[str, float]:
        """Scores from 0 to 1; F1 for all but METEOR."""
        summary = self._prepare(prediction)
        targets = [self._prepare(text) for text in without_empty(references)]
        by_metric = zip(*(_compare(summary, target) for target in targets), strict=True)
        sizes = zip(*(target.sizes for target in targets), strict=True)
        scores = dict(zip(_NAMES, map(self._f1, by_metric, sizes), strict=True))
        if self.meteor:
            scores["meteor"] = self._meteor(summary.tokens, [target.tokens for target in targets])
        return scores

    def _prepare(self, text: str) -> _Prepared:
        lines = text.split("\n") if self.sentences == "lines" else split_sentences(" ".join(text.split()))
        sentences = [tokenize(line) for line in lines]
        tokens = [token for sentence in sentences for token in sentence]
        stop_words = _stop_words()
        content = [token for token in tokens if token not in stop_words]
        sizes = (len(tokens), max(len(tokens) - 1, 0), len(tokens), len(content))
        return _Prepared(tokens, "\n".join(map(self._join, sentences)), self._join(content), sizes)

    def _join(self, tokens: list[str]) -> str:
        return " ".join(map(stem, tokens) if self.use_stemmer else tokens)

    def _f1(self, scores: Sequence[Score], reference_sizes: Sequence[int]) -> float:
        if self.multi_reference != "pooled":
            return combine([score.fmeasure for score in scores], self.multi_reference)
        if not any(reference_sizes):
            return 0.0
        precision = fmean(score.precision for score in scores)
        return float(harmonic_mean([precision, fmean([score.recall for score in scores], reference_sizes)]))

    def _meteor(self, tokens: list[str], references: list[list[str]]) -> float:
        from chapsum.metrics.scores.meteor import meteor_matrix, pooled_meteor

        if self.multi_reference == "pooled":
            return pooled_meteor(references, tokens)
        return combine(meteor_matrix(references, [tokens])[:, 0].tolist(), self.multi_reference)


def precision_and_recall(prediction: str, references: Sequence[str]) -> dict[str, float]:
    """ROUGE-1's precision and recall on stems, from 0 to 1, as means over the references."""
    summary, *targets = (" ".join(map(stem, tokenize(text))) for text in [prediction, *references])
    scores = [_SINGLE_WORDS.score(target, summary)["rouge1"] for target in targets]
    return {"precision": fmean(s.precision for s in scores), "recall": fmean(s.recall for s in scores)}


def combine(scores: Sequence[float], multi_reference: MultiReference) -> float:
    """The best of a prediction's scores against its references if that is asked for, or else their mean."""
    return max(scores) if multi_reference == "best" else fmean(scores)


def _compare(summary: _Prepared, target: _Prepared) -> list[Score]:
    content = _SINGLE_WORDS.score(target.content, summary.content)
    return [*_ALL_WORDS.score(target.lines, summary.lines).values(), *content.values()]


@cache
def _stop_words() -> frozenset[str]:
    # Read as data, since `sumy.utils` takes longer to import than a test split takes to score.
    sumy = require("sumy", "pip install sumy")
    return frozenset(files(sumy).joinpath("data/stopwords/english.txt").read_text("utf-8").split())


def _wordnet_version() -> str:
    require("nltk", "pip install nltk")
    from chapsum.metrics.scores.wordnet import load_wordnet

    return f"wordnet-{load_wordnet().get_version()}"
