import pytest


def full(*values):
    """A case that `make test` leaves to `make test-full`."""
    return pytest.param(*values, marks=pytest.mark.full)
