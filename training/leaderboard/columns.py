"""What the pages call each score and each flag, and how they explain it."""

from typing import NamedTuple

from chapsum.metrics.scores.scoring import LABELS
from chapsum.training.leaderboard.results import (
    LEAST_COPIED,
    LEAST_WHOLE,
    LONGEST_FAIR_LENGTH,
    MOST_EXCESS,
    PYRAMID,
    SHORTEST_FAIR_LENGTH,
)


class Heading(NamedTuple):
    """A column's name and meaning."""

    label: str
    meaning: str


METRICS = {
    "events_main": Heading(
        "Main events",
        "The share of the chapters' main events and turning points that the summaries tell. An event is "
        "told if the summary has all the sentences of one of the places where the chapter tells it.",
    ),
    "events_turning": Heading("Turning points", "The same for the turning points of the whole book alone."),
    "events_all": Heading("All events", "The same for all key events, supporting ones too."),
    "rouge1": Heading(
        LABELS["rouge1"], "The F1 of the words that a summary shares with a reference summary."
    ),
    "precision": Heading("Precision", "The share of a summary's words that ROUGE-1 finds in the reference."),
    "recall": Heading("Recall", "The share of the reference's words that ROUGE-1 finds in the summary."),
    "rouge2": Heading(LABELS["rouge2"], "The F1 of shared pairs of adjacent words."),
    "rougeL": Heading(LABELS["rougeL"], "The F1 of the longest common subsequences of sentences."),
    "content": Heading(LABELS["content"], "ROUGE-1 without stop words, such as “the” and “of”."),
    "meteor": Heading(LABELS["meteor"], "Shared words, stems and synonyms, with recall weighing most."),
    "r_wtd": Heading(
        LABELS["r_wtd"],
        "Weighted ROUGE (Ladhak et al., 2020): the mean F1 of ROUGE-1, ROUGE-2 and ROUGE-L, with each word "
        "weighted by its rarity in the chapter, so that a shared “said” counts little and a shared “charter” "
        "much. It runs far lower than ROUGE.",
    ),
    PYRAMID: Heading(
        "Pyramid (automatic)",
        "The share of statements from the reference summaries that an entailment model finds in a summary.",
    ),
}
FORM = {
    "length": Heading("Length", "Words written over words allowed."),
    "whole": Heading(
        "Whole sentences", "The percentage of the words that are in the chapters' whole sentences."
    ),
    "speed": Heading("Chapters/s", "Chapters summarized in a second, as recorded with the entry."),
}
FLAGS = {
    "over budget": f"The length is over {LONGEST_FAIR_LENGTH}.",
    "far too short": f"The length is under {SHORTEST_FAIR_LENGTH}.",
    "uneven": f"Words past their own chapter's budget make up over {MOST_EXCESS:.0%} of all the budgets.",
    "not an extract": f"Under {LEAST_COPIED:.0%} of the words are copied from the chapter in whole "
    "sentences or in runs of four. The key-event scores cannot see the rest.",
    "cut sentences": f"Under {LEAST_WHOLE:.0%} of the words are in whole sentences.",
}
