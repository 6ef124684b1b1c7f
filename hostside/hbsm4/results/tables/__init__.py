"""Turns records into tables. Nothing here measures."""
