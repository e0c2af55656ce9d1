from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import chapsum.metrics
from chapsum.errors import InputError, InputWarning
from chapsum.metrics.pyramids.auto import AutoJudge, sample_units, split_units
from chapsum.metrics.pyramids.evidence import WINDOW_WORDS, find_evidence, normalize, windows, word_weights

FACT = "Hester sold the ferry to her cousin."
FILLER = " ".join(f"On day {day} the river rose and Hester watched the rain fall." for day in range(50))


@pytest.fixture(scope="module")
def judge():
    return AutoJudge()


def test_meaning_counts_for_more_than_words(judge):
    units = [
        FACT,
        "A relative bought the ferry.",
        "Hester never sold the ferry to her cousin.",
        "Wolves howl.",
    ]
    same, reworded, contradicted, unrelated = (judge.score(FACT, [unit])[0] for unit in units)
    assert same > 0.9 and reworded > 0.5
    assert contradicted < 0.1 and unrelated < 0.25


def test_a_fact_counts_alike_wherever_it_stands_in_600_words(judge):
    summaries = [f"{FACT} {FILLER}", f"{FILLER} {FACT}", f"{FILLER.replace('.', ',')} {FACT}", FILLER]
    (first,), (last,), (unpunctuated,), (absent,) = judge.score_batch(summaries, [[FACT]] * 4)
    assert first == last > 0.9
    assert unpunctuated > 0.5 > absent


def test_exhaustive_reading_finds_a_paraphrase_without_shared_words(judge):
    summary = f"It rained. {FILLER[:720]}. The physician purchased an automobile."
    (found,) = AutoJudge(exhaustive=True).score(summary, ["A doctor bought a car."])
    assert found > 0.5 > judge.score(summary, ["A doctor bought a car."])[0]


def test_text_without_words_scores_nothing(judge):
    assert judge.score_batch(["", FACT, FACT], [[FACT], [""], []]) == [[0], [0], []]
    with pytest.warns(InputWarning, match="no ASCII letter"):
        assert judge.score("渡し船", [FACT]) == [0]


def test_a_model_without_entailment_labels_is_refused():
    with pytest.raises(InputError, match="no label"):
        AutoJudge("sentence-transformers/all-MiniLM-L6-v2")


def test_casing_and_tokenizing_change_nothing():
    tokenized = "<t> zoë -LRB- 9 -RRB- did n't pay tom 's $ 5 , though . </t>"
    assert normalize(tokenized) == normalize("Zoe (9) didn’t pay Tom’s $5,\nthough.")


@given(
    st.lists(
        st.sampled_from(["mr.", "end.", "why?", '"so."', "word", "and", "straße"]), min_size=1, max_size=200
    )
)
def test_windows_hold_every_word(words):
    numbered = [f"w{number}-{word}" for number, word in enumerate(words)]
    parts = [window.text.split() for window in windows(normalize(" ".join(numbered)))]
    assert {word.split("-")[0] for part in parts for word in part} == {f"w{n}" for n in range(len(words))}
    assert max(map(len, parts)) <= WINDOW_WORDS


def test_a_premise_joins_distant_sentences_in_their_order():
    ((found,),) = find_evidence(f"Tom is a thief. {FILLER} He stole six spoons.", ["Tom stole six spoons."])
    assert (found.premise, found.coverage) == ("tom is a thief. he stole six spoons.", 1)


def test_a_short_summary_is_read_whole():
    summary = f"Tom is a thief. {FILLER[:400].strip()}. He stole six spoons."
    ((found,),) = find_evidence(summary, ["Tom stole six spoons."])
    assert (found.premise, found.coverage) == (summary.lower(), 1)


def test_a_word_that_units_share_weighs_less():
    assert word_weights(["tom runs", "tom sings"])[0] == pytest.approx({"tom": 1 / 3, "run": 2 / 3})


def test_sentences_are_parted_at_clauses_with_a_subject():
    reference = "Tom buys bread, milk, and Dutch cheese. Ann leaves the town, but Mr. Lee stays at home."
    expected = ["Tom buys bread, milk, and Dutch cheese.", "Ann leaves the town.", "Mr. Lee stays at home."]
    assert split_units(reference) == expected


def test_sampling_is_seeded_even_and_prefers_units_that_stand_alone():
    references = [
        " ".join(f"{name} meets guest {n}. Then he leaves room {n}." for n in range(9))
        for name in ("Al", "Bo")
    ]
    units = sample_units(references, 6, seed=1)
    assert units == sample_units(references, 6, seed=1) != sample_units(references, 6, seed=2)
    assert sorted(unit.split()[0] for unit in units) == ["Al"] * 3 + ["Bo"] * 3
    assert sample_units([FACT, FACT]) == [FACT]


def test_the_command_labels_its_scores_automatic(run, write_rows, judge):
    units = [FACT, "Wolves howl."]
    path = write_rows("units.jsonl", [{"id": 7, "summary": FACT, "units": units}])
    (row,) = run("pyramid", "auto", path, "--format", "jsonl").rows
    assert row["units"] == pytest.approx(judge.score(FACT, units), abs=1e-4)
    assert row["score"] == pytest.approx(fmean(row["units"]), abs=1e-4)
    assert (row["id"], row["judge"], row["signature"]) == (7, "automatic", judge.signature)
    assert "automatic pyramid score" in run("pyramid", "auto", path).out


def test_the_command_refuses_a_row_without_units(run, write_rows):
    result = run("pyramid", "auto", write_rows("units.jsonl", [{"summary": FACT, "units": []}]))
    assert result.status == 2 and 'units.jsonl, line 1: "units"' in result.err


def test_the_module_takes_units_or_summaries(judge):
    import evaluate

    metric, units = evaluate.load(chapsum.metrics.path("pyramid")), [FACT, "Wolves howl."]
    scores = metric.compute(predictions=[FACT] * 2, references=[" ".join(units), units], use_aggregator=False)
    assert scores["units"] == [pytest.approx(judge.score(FACT, units), abs=1e-4)] * 2
    assert scores["signature"] == judge.signature
    sampled = metric.compute(predictions=[FACT], references=[[" ".join(units)]], sample=1)
    assert sampled["pyramid_auto"] > 0.9 and "sample:1|seed:0" in sampled["signature"]
