import pytest


@pytest.fixture
def book(examples):
    return examples / "the-ferry.txt"
