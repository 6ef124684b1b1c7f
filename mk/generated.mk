# Generated sources are committed: the assembly of docs/kernels.md, and the presets.

.PHONY: kernels kernels-check presets presets-check known-answers

kernels:
	python3 -m tools.kernelgen

kernels-check:
	python3 -m tools.kernelgen --check

presets:
	PYTHONPATH=hostside python3 -m tools.presets

presets-check:
	PYTHONPATH=hostside python3 -m tools.presets --check

# After `hbsm4 new`. The tests compute the cheap ones again, and `make test-full` all.
known-answers: | setup
	$(VENV)/bin/python -m tests.model.known_answers

generated-checks: kernels-check presets-check
