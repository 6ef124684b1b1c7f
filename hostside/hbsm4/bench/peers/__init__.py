"""Rivals and the classical baseline, measured like our own code. See docs/peers.md."""
