# make prove [ONLY='<glob>']: the proofs of docs/security.md. `make test` runs the quick ones.

.PHONY: prove
prove: setup
	$(VENV)/bin/python -m tools.prove $(if $(ONLY),'$(ONLY)')
