# The studies of tools/studies/: `make study-<name>` replaces results/studies/<name>.jsonl.

STUDIES := grinding catching-up wear kernels
studies_tool = $(VENV)/bin/python -m tools.studies

.PHONY: results-studies studies-tables studies-check $(STUDIES:%=study-%)

results-studies: $(STUDIES:%=study-%)
results-paper: study-kernels
results-encodings: study-grinding
results-fastsign: study-catching-up study-wear
tables: studies-tables
generated-checks: studies-check

$(STUDIES:%=study-%): study-%: | setup-bench
	$(studies_tool) $*

studies-tables: | setup-bench
	$(studies_tool) write

studies-check: | setup
	$(studies_tool) check
