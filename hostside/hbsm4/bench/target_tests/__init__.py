"""The tests that test.py runs on a target."""
