"""Learns the weights that rank a pronoun's candidates, from LitBank less the excerpts set aside.

python -m chapsum.training.people.pronouns LITBANK.jsonl.gz -o src/chapsum/people/weights/pronouns.json
"""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from chapsum.io.output import open_output
from chapsum.people import People
from chapsum.people.pronouns import Feature
from chapsum.training.people.litbank import Excerpt, read_excerpts

CREDIT = "Learnt from LitBank (Bamman, Lewke and Mansoor, 2020), CC BY 4.0."
_PENALTY = 8.0

# The features of each candidate of one pronoun, and whether it is right.
Choice = list[tuple[list[Feature], bool]]


def choices(excerpt: Excerpt) -> Iterator[Choice]:
    """A role is right only where no name is, and nobody only where no role is."""
    pronouns = People().read(excerpt.text).annotator().pronouns
    for pronoun in filter(excerpt.is_pronoun, excerpt.mentions):
        candidates = pronouns.candidates(pronoun.span)
        right = [
            member
            for member, mention, _ in candidates
            if mention and excerpt.person_at(mention.start, mention.end) == pronoun.person
        ]
        right = [member for member in right if member.name] or right or [candidates[-1][0]]
        yield [(features, member in right) for member, _, features in candidates]


def fit(examples: Iterable[Choice]) -> dict[Feature, float]:
    """The weights of a softmax over each pronoun's candidates, with an L2 penalty."""
    examples = list(examples)
    vectorizer = DictVectorizer(sort=False)
    features = vectorizer.fit_transform(dict.fromkeys(own, 1) for choice in examples for own, _ in choice)
    right = np.array([is_right for choice in examples for _, is_right in choice])
    groups = np.repeat(np.arange(len(examples)), list(map(len, examples)))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(features @ weights)
        total, wanted = np.bincount(groups, odds), np.bincount(groups, odds * right)
        gradient = features.T @ (odds / total[groups] - odds * right / wanted[groups])
        return np.log(total / wanted).sum() + _PENALTY * weights @ weights / 2, gradient + _PENALTY * weights

    weights = minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x
    return dict(zip(vectorizer.feature_names_, weights.round(3).tolist(), strict=True))


def main(litbank: Path, output: Annotated[Path, typer.Option("-o")]) -> None:
    """Write the weights."""
    weights = fit(
        choice for excerpt in read_excerpts(litbank, set_aside=False) for choice in choices(excerpt)
    )
    with open_output(output) as stream:
        lines = ",\n".join(sorted(json.dumps([*feature, weight]) for feature, weight in weights.items()))
        stream.write(f'{{"credit": "{CREDIT}",\n"weights": [\n{lines}\n]}}\n')


if __name__ == "__main__":
    typer.run(main)
