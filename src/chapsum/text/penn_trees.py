"""Where Algorithm 1 of Ladhak et al. cuts a Penn Treebank tree, and BLLIP as a source of such trees."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import Any

from chapsum.errors import InputError, MissingResourceError, require

Position = tuple[int, ...]

_CLAUSES = {"S", "SBAR", "SINV", "SQ"}
_NOT_LETTERS = re.compile(r"[\W_]+")
_NOT_ASCII = re.compile(r"[^ -~]")
_BRACKET = re.compile(r"-[LR][RSC]B-")
_FUNCTION_TAGS = re.compile(r"(?<=\w)[-=].*")
_BLLIP_MODEL = "bllip_wsj_no_aux"
_BLLIP_MOST_TOKENS = 397


def count_letters(text: str) -> int:
    """The number of letters and digits, by which a place in a sentence is named."""
    return len(_NOT_LETTERS.sub("", text))


def tree_cuts(bracketed: str, sentence: str) -> set[int]:
    """The places where the constituents of a sentence's tree begin and end."""
    tree = _read(bracketed, sentence)
    if tree is None:
        return set()
    leaves = tree.treepositions("leaves")
    before = [0, *accumulate(map(len, tree.leaves()))]
    cuts = set()
    for subtree in _outermost(_constituent_subtrees(tree)):
        for part in [*_conjunctions_before(tree, subtree), subtree]:
            inside = [i for i, leaf in enumerate(leaves) if leaf[: len(part)] == part]
            cuts |= {before[inside[0]], before[inside[-1] + 1]}
    return cuts


def bllip_cuts(sentences: list[str]) -> Iterator[set[int]]:
    """Parse with BLLIP and cut by Algorithm 1. A sentence that it cannot parse stays whole."""
    parser = _bllip()
    # BLLIP's own tokenizer respells words, and takes angle brackets for markup.
    tokenizer = require("nltk.tokenize", "pip install nltk").NLTKWordTokenizer()
    for sentence in sentences:
        plain = _NOT_ASCII.sub(lambda match: "e" * count_letters(match[0]) or " ", sentence)
        tokens = tokenizer.tokenize(plain)
        parses = parser.parse(tokens) if len(tokens) <= _BLLIP_MOST_TOKENS else []
        yield tree_cuts(str(parses[0].ptb_parse), plain) if parses else set()


@cache
def _bllip() -> Any:
    bllipparser = require("bllipparser", "pip install bllipparser")
    try:
        model = require("nltk", "pip install nltk").data.find(f"models/{_BLLIP_MODEL}")
    except LookupError:
        raise MissingResourceError(
            f"BLLIP's model is not installed; run: python -m nltk.downloader {_BLLIP_MODEL}"
        ) from None
    parser = bllipparser.RerankingParser()
    # The search stops at 5 times the work of its first parse, not 21, which is about four times as fast.
    parser.load_parser_model(f"{model.path}/parser", nbest=1, overparsing=5)
    return parser


def _read(bracketed: str, sentence: str) -> Any:
    """The tree without punctuation, traces, function tags and the wrappers around its root."""
    nltk = require("nltk", "pip install nltk")
    try:
        tree = _without_punctuation(nltk.Tree.fromstring(bracketed))
    except (ValueError, RecursionError):
        raise InputError(f"the tree of {sentence[:60]!r} is not a bracketed Penn Treebank tree") from None
    if "".join(tree.leaves() if tree else []).lower() != _NOT_LETTERS.sub("", sentence).lower():
        raise InputError(f"the tree of {sentence[:60]!r} has other words than the sentence")
    while tree and len(tree) == 1 and not isinstance(tree[0], str):
        tree = tree[0]
    return tree


def _without_punctuation(node: Any) -> Any:
    if isinstance(node, str):
        return _NOT_LETTERS.sub("", _BRACKET.sub("", node))
    children = [] if node.label() == "-NONE-" else list(filter(None, map(_without_punctuation, node)))
    return type(node)(_FUNCTION_TAGS.sub("", node.label()), children) if children else None


def _constituent_subtrees(tree: Any) -> Iterator[Position]:
    for position in tree.treepositions()[1:]:
        node, parent = tree[position], tree[position[:-1]]
        if _label(node) in _CLAUSES and {"NP", "VP"} <= _child_labels(node):
            yield _ascend(tree, position)
        elif _is_relative_clause(node, parent) or _is_participial_clause(node, parent):
            yield position


def _ascend(tree: Any, position: Position) -> Position:
    while len(position) > 1 and _label(tree[position[:-1]]) in {"S", "SBAR", "VP"}:
        position = position[:-1]
        if _label(tree[position]) != "VP" and not _child_labels(tree[position]) & {"NP", "VP"}:
            break
    return position


def _is_relative_clause(node: Any, parent: Any) -> bool:
    return _label(node) == "SBAR" and (_label(parent) == "NP" or _label(node[0]) in {"WHNP", "WHPP"})


def _is_participial_clause(node: Any, parent: Any) -> bool:
    # The printed algorithm asks for a subject, but Figure 6 cuts "she asked, | turning her face".
    if _label(node) != "S" or _label(parent) not in _CLAUSES | {"VP"} or "VP" not in _child_labels(node):
        return False
    return next((tag for _, tag in node.pos() if tag.startswith(("VB", "TO"))), "") in {"VBG", "VBN"}


def _outermost(positions: Iterator[Position]) -> list[Position]:
    kept: list[Position] = []
    for position in sorted(positions):
        if not kept or position[: len(kept[-1])] != kept[-1]:
            kept.append(position)
    return kept


def _conjunctions_before(tree: Any, position: Position) -> list[Position]:
    parent = position[:-1]
    return [(*parent, i) for i in range(position[-1]) if _label(tree[parent][i]) == "CC"]


def _label(node: Any) -> str:
    return "" if isinstance(node, str) else node.label()


def _child_labels(node: Any) -> set[str]:
    return set(map(_label, node))
