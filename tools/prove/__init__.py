"""`make prove`: docs/security.md says what is proved, and what is trusted."""
