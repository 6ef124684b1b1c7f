"""Real boards: what they are, how they are flashed, and their serial ports."""
