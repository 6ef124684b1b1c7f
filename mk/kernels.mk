# The generated assembly under hbs/m4/ is committed; see docs/kernels.md.

.PHONY: kernels kernels-check

kernels:
	python3 -m tools.kernelgen

kernels-check:
	python3 -m tools.kernelgen --check

generated-checks: kernels-check
