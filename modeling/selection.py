"""The interface of every extractor, and selection under a budget (Ladhak et al., appendix A.3)."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Protocol

from chapsum.text.spans import Span
from chapsum.text.words import count_words

if TYPE_CHECKING:
    from chapsum.people.records import Note
    from chapsum.text.events import KeyEvent

BudgetTable = Sequence[tuple[int, float]]

# The paper's Table 6: the longest chapter of each tenth of its training set, and its compression ratio.
PAPER_BUDGETS: BudgetTable = (
    (1232, 6.67),
    (1711, 9.09),
    (2174, 9.09),
    (2758, 10.0),
    (3361, 11.11),
    (4165, 12.5),
    (5374, 14.29),
    (7762, 14.29),
    (13028, 16.67),
    (70436, 20.0),
)


@dataclass(frozen=True)
class Summary:
    """An extract.

    Attributes:
        spans: Where it stands in the chapter, in the chapter's order.
        passages: Each span as it is shown.
        constituents: The parts that were chosen, where the spans are the sentences around them.
        notes: Who speaks and who is meant. An extractor leaves these to its caller.
        retold: If a language model was asked to retell, the events in its words. The spans are then the
            first place of each. Where it failed, there are none, and the spans are a plain extract.
    """

    spans: tuple[Span, ...]
    passages: tuple[str, ...]
    constituents: tuple[Span, ...] = ()
    notes: "tuple[Note, ...]" = field(default=(), compare=False)
    retold: "tuple[KeyEvent, ...] | None" = field(default=None, compare=False)

    @classmethod
    def from_spans(cls, text: str, spans: Iterable[tuple[int, int]]) -> "Summary":
        """Show each span as it stands."""
        ordered = tuple(sorted(map(Span._make, spans)))
        return cls(ordered, tuple(span.of(text) for span in ordered))

    @property
    def text(self) -> str:
        """The summary as one paragraph."""
        return " ".join(self.passages)


class Extractor(Protocol):
    """Anything that summarizes a chapter."""

    def summarize(self, text: str, words: int | None = None) -> Summary:
        """Extract about `words` words; without a budget, as many as the extractor's own rule gives."""
        ...


def default_budget(text: str, table: BudgetTable = PAPER_BUDGETS) -> int:
    """The ten-quantile rule: the chapter's length over the ratio of chapters of such length."""
    length = count_words(text)
    quantile = min(bisect_left([longest for longest, _ in table], length), len(table) - 1)
    return max(1, round(length / table[quantile][1]))


def fit_budgets(lengths: Iterable[tuple[int, int]], quantiles: int = 10) -> list[tuple[int, float]]:
    """Fit the ten-quantile rule to pairs of chapter length and summary length."""
    pairs = sorted(lengths)
    bins = [pairs[len(pairs) * i // quantiles : len(pairs) * (i + 1) // quantiles] for i in range(quantiles)]
    return [
        (members[-1][0], round(sum(chapter / summary for chapter, summary in members) / len(members), 2))
        for members in bins
        if members
    ]


def select(text: str, best_first: Iterable[Span], words: int) -> Summary:
    """Take the best segments, uncut, until the budget is reached."""
    chosen = []
    for span in best_first:
        chosen.append(span)
        words -= count_words(span.of(text))
        if words <= 0:
            break
    return Summary.from_spans(text, chosen)


def select_in_context(text: str, best_first: Iterable[Span], sentences: list[Span], words: int) -> Summary:
    """Take the sentences around the best constituents until the budget is reached (the paper's Figure 3)."""
    chosen, shown = [], set()
    for span in best_first:
        chosen.append(span)
        sentence = sentences[bisect_right(sentences, span.start, key=lambda sentence: sentence.start) - 1]
        if sentence not in shown:
            shown.add(sentence)
            words -= count_words(sentence.of(text))
        if words <= 0:
            break
    return replace(Summary.from_spans(text, shown), constituents=tuple(sorted(chosen)))
