import pytest

from chapsum.modeling.language_model.places import choose_places
from chapsum.text.events import KeyEvent
from chapsum.text.segments import sentences

TEXT = "It rained all day. Ada packed her bag. She took the night boat to Calais. Ada was gone."
RAIN, BAG, BOAT, GONE = sentences(TEXT)
EVENTS = [KeyEvent("", 1, ((RAIN,),)), KeyEvent("", 3, ((BAG, BOAT), (GONE,)))]


@pytest.mark.parametrize(
    ("taken", "most", "chosen"),
    [
        ([], 15, [RAIN, BAG, BOAT]),
        ([], 14, [RAIN, GONE]),
        ([], 4, [GONE]),
        ([], 2, []),
        ([GONE], 99, [RAIN, GONE]),
    ],
)
def test_first_places_if_all_fit_and_else_the_shortest_of_the_weightiest(taken, most, chosen):
    assert sorted(choose_places(TEXT, EVENTS, taken, most)) == chosen
