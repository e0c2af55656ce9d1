import pytest

from chapsum.text.numerals import parse_number


@pytest.mark.parametrize(
    ("word", "number"),
    [
        *[("14", 14), ("XIV", 14), ("xlix.", 49), ("twenty-one", 21), ("Third", 3), ("2nd", 2)],
        *[("Twenty-First", 21), ("one hundred and six", 106)],
        *[("", None), ("mild", None), ("IIX", None), ("one two", None), ("²", None)],
    ],
)
def test_parse_number(word, number):
    assert parse_number(word) == number
