import pytest

from chapsum.dataset_builder.titles import identify


def same(*titles):
    return len(set(identify((title, None) for title in titles).values())) == 1


@pytest.mark.parametrize(
    "titles",
    [
        ("My Ántonia", "MY ANTONIA", "my-antonia", "my_antonia"),
        ("Tess of the d'Urbervilles", "Tess of the D’Urbervilles: A Pure Woman", "Tess of the d Urbervilles"),
        ("Dr Jekyll & Mr Hyde", "The Strange Case of Dr. Jekyll and Mr. Hyde"),
        ("Huckleberry Finn", "Adventures of Huckleberry Finn (Tom Sawyer's Comrade)"),
        ("Moby Dick", "Moby-Dick; or, The Whale", "Moby-Dick or the White Whale"),
        ("The Awakening", "Awakening, The"),
        ("A Christmas Carol", "Christmas Carol, A"),
        ("Around the World in Eighty Days", "Around the World in 80 Days"),
        ("Middlemarch", "Middlemarch, Vol. 2"),
    ],
)
def test_spellings_of_one_title(titles):
    assert same(*titles)


@pytest.mark.parametrize(
    "titles",
    [
        ("The Jungle", "The Jungle Book"),
        ("Book A", "Book B"),
        ("Book A", "Book"),
        ("Holmes: The First Case", "Holmes: The Last Case"),
        ("Война и мир", "Анна Каренина"),
    ],
)
def test_different_books(titles):
    assert not same(*titles)


def test_a_gutenberg_number_joins_titles():
    assert len(set(identify([("Fathers and Sons", 30723), ("Fathers and Children", 30723)]).values())) == 1
