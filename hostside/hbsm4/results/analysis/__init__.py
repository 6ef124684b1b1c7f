"""What `choose`, `compare` and `report` work out from records."""
