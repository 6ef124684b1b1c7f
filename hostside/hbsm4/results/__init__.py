"""Records become pages, advice and plots. Nothing here measures or signs."""
