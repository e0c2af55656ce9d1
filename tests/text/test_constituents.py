import re
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chapsum.errors import InputError, MissingResourceError
from chapsum.text import dependency_clauses, penn_trees
from chapsum.text.constituents import constituents, cut_by_tree
from chapsum.text.spans import Span

# Sentences of the paper's Figure 6, with trees written for this test. The figure also cuts before "lying".
FIGURE_6 = {
    "“I thought I should find you in bed,” | said her husband, | when he discovered her lying there.": """
        (ROOT (SINV (`` ``) (S (NP (PRP I)) (VP (VBD thought) (SBAR (S (NP (PRP I)) (VP (MD should)
        (VP (VB find) (NP (PRP you)) (PP (IN in) (NP (NN bed))))))))) (, ,) ('' '') (VP (VBD said))
        (NP (PRP$ her) (NN husband)) (, ,) (SBAR (WHADVP (WRB when)) (S (NP (PRP he)) (VP (VBD discovered)
        (S (NP (PRP her)) (VP (VBG lying) (ADVP (RB there))))))) (. .)))""",
    "He had walked up with Madame Lebrun and left her at the house.": """
        (S (NP He) (VP had (VP (VP walked up (PP with (NP Madame Lebrun))) (CC and)
        (VP left (NP her) (PP at (NP the house))))) (. .))""",
    "“This is more than folly,” | he blurted out.": """
        ( (S (S-TPC-1 (NP-SBJ This) (VP is (NP-PRD more than folly))) (, ,) (NP-SBJ he)
        (VP blurted (PRT out) (SBAR (-NONE- 0) (S (-NONE- *T*-1)))) (. .)) )""",
    "He smoked two cigars; | then he went inside and drank another glass of wine.": """
        (S (S (NP He) (VP smoked (NP two cigars))) (: ;) (S (ADVP then) (NP he)
        (VP (VP went inside) (CC and) (VP drank (NP another glass of wine)))) (. .))""",
    "“Are you coming in, Léonce?” | she asked, | turning her face toward her husband.": """
        (S (SQ (VBP Are) (NP you) (VP coming in (NP Léonce))) (NP she)
        (VP asked (, ,) (S (VP (VBG turning) (NP her face) (PP toward (NP her husband))))))""",
}
OTHER_TREES = {
    "But she could not realize | why or how she should have yielded, feeling as she then did.": """
        (S (CC But) (NP she) (VP could not (VP realize (SBAR (WHADVP why or how) (S (NP she)
        (VP should have yielded (S (VP (VBG feeling) (SBAR as (S (NP she) (ADVP then) (VP did)))))))))))""",
    "The old man | who kept the light | was asleep.": """
        (S (NP (NP The old man) (SBAR (WHNP who) (S (VP kept (NP the light))))) (VP was asleep))""",
    "The bell rang, | and then we ran.": """
        (S (S (NP The bell) (VP rang)) (CC and) (RB then) (S (NP we) (VP ran)))""",
    "The old man | can't let us go.": "(S (NP The old man) (VP ca n't (VP let (S (NP us) (VP go)))))",
    "He wanted to go home.": "(S (NP He) (VP wanted (S (VP (TO to) (VP (VB go) home)))))",
    "It rained-- | (we stayed in).": """
        (S (S (NP It) (VP rained)) (: --) -LRB- (S (NP we) (VP stayed in)) -RRB-)""",
    "Yes!": "(ROOT (INTJ (UH Yes) (. !)))",
    "...": "(ROOT (: ...))",
}


def whole(text):
    return Span(0, len(text))


def shown(text, pieces):
    return " | ".join(piece.of(text) for piece in pieces)


def cut(text, parser="spacy"):
    return constituents(text, [whole(text)], parser)[0]


@pytest.fixture(scope="module", params=["spacy", "bllip"])
def parser(request):
    try:
        cut("The parser is here.", request.param)
    except MissingResourceError as error:
        pytest.skip(str(error))
    return request.param


spacy_only = pytest.mark.parametrize("parser", ["spacy"], indirect=True)


@pytest.mark.parametrize(
    ("expected", "tree"), {**FIGURE_6, **OTHER_TREES}.items(), ids=lambda s: s[:20].strip()
)
def test_algorithm_1(expected, tree):
    text = expected.replace("-- | ", "--").replace(" | ", " ")
    assert shown(text, cut_by_tree(text, whole(text), tree)) == expected


def test_trees_stand_in_for_the_parser():
    text = "Yes!\nIt rained; we stayed in."
    trees = ["(INTJ Yes)", "(S (S (NP It) (VP rained)) (S (NP we) (VP stayed in)))"]
    pieces = constituents(text, [Span(0, 4), Span(5, len(text))], trees=trees)
    assert [shown(text, sentence) for sentence in pieces] == ["Yes!", "It rained; | we stayed in."]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"trees": ["(S (NP It) (VP rained)"]}, "not a bracketed"),
        ({"trees": ["(S " * 2000 + "It rained" + ")" * 2000]}, "not a bracketed"),
        ({"trees": ["(S (NP It) (VP snowed))"]}, "other words"),
        ({"trees": []}, "one tree a sentence"),
        ({"parser": "stanza"}, "spacy, bllip"),
    ],
)
def test_bad_input_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        constituents("It rained.", [Span(0, 10)], **options)


def test_parsers_cut_as_figure_6(parser):
    texts = [expected.replace(" | ", " ") for expected in FIGURE_6]
    assert [shown(text, cut(text, parser)) for text in texts] == list(FIGURE_6)


def test_wrapping_quotes_and_italics_change_nothing(parser):
    plain = '"It won\'t do," said the old man--and he shut the door.'
    printed = "“It\r\n   _won’t_ do,”\u00a0said the old\nman—and he shut the door."
    lengths = [[len(piece.of(text).split()) for piece in cut(text, parser)] for text in (plain, printed)]
    assert lengths[0] == lengths[1]
    assert len(lengths[0]) > 1


def assert_covered_once(text, sentence, pieces):
    assert re.sub(r"\s", "", "".join(text[a:b] for a, b in pieces)) == re.sub(r"\s", "", sentence.of(text))
    for left, right in pairwise(pieces):
        assert text[left.end : right.start].isspace() or (
            left.end == right.start and text[left.end - 1] in "-—"
        )


@spacy_only
@given(
    st.lists(
        st.sampled_from(
            ["he", "she", "ran", "saw", "and", "who", "when", "Zoë", "7", "can't", *"“”,;—_(<", "--", "\n"]
        )
    )
)
def test_any_sentence_is_covered_exactly_once(parser, tokens):
    body = "".join(token + " " * token[-1].isalnum() for token in tokens)
    text = f"Before. {body} After."
    sentence = Span(8, 8 + len(body))
    assert_covered_once(text, sentence, constituents(text, [sentence], parser)[0])


def test_odd_characters_are_parsed(parser):
    text = "Zoë paid £5 <b> (½ of it), and 李 said that she cannot go" + "!" * 500
    for sentence in (whole(text), Span(0, len(text) - 499)):
        assert_covered_once(text, sentence, constituents(text, [sentence], parser)[0])


@spacy_only
def test_a_sentence_of_5000_words(parser):
    text = "the keeper lit the lamp, and the ship came home; " * 500
    pieces = cut(text, parser)
    assert_covered_once(text, whole(text), pieces)
    assert len(pieces) >= 500


@pytest.mark.parametrize(
    ("name", "module", "command"),
    [
        ("spacy", "en_core_web_sm", "spacy download en_core_web_sm"),
        ("bllip", "bllipparser", "install bllipparser"),
    ],
)
def test_a_missing_parser_names_its_install_command(monkeypatch, name, module, command):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.setattr(dependency_clauses, "_pipeline", dependency_clauses._pipeline.__wrapped__)
    monkeypatch.setattr(penn_trees, "_bllip", penn_trees._bllip.__wrapped__)
    with pytest.raises(MissingResourceError, match=command):
        cut("The parser is not here.", name)
