"""One module for each command: `x.py` defines the Click `command` that becomes `hbsm4 x`."""

# The headings of --help, each with its commands in the order of use.
BY_JOB = {
    "Measure and test": [
        "bench",
        "stack",
        "test",
        "testvectors",
        "profile",
        "calibrate",
        "speed",
        "doctor",
    ],
    "Compare results": ["choose", "compare", "tables", "report"],
    "Variants and firmware": ["list", "new", "export"],
    "Keys and signatures": ["keygen", "sign", "verify", "info", "pubkey", "key"],
}
