"""Private keys in our care: their files, their encryption, and which indices are spent."""
