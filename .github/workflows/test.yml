# For a fork as it is: the tests on the emulated core, and a gate against slower or larger code.
name: test

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  # What the gate measures. Add the variants and implementations that you ship.
  GATED: lms-sha256-w16-h5 xmss-simple-sha256-w16-h5 --impl m4 --impl m4compact --impl m4small
  # The cycle model is deterministic, so any rise is the change's own.
  LIMIT_PERCENT: "0"

jobs:
  target-tests:
    runs-on: ubuntu-latest
    container: debian:12 # `make setup` installs packages by Debian's names
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -qq --yes ca-certificates git make
      - uses: actions/checkout@v4
      - run: make setup
      - run: ./test.py --quick --junit build/junit/target.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: junit
          path: build/junit/

  regression-gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - run: apt-get update -qq && apt-get install -qq --yes ca-certificates git make
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: before
      - uses: actions/checkout@v4
        with:
          path: after
      - name: Measure both sides with one compiler
        run: |
          read -ra gated <<<"$GATED"
          for side in before after; do
            (cd "$side" && make setup-bench && ./benchmarks.py --nohashing "${gated[@]}")
          done
      - name: Compare
        run: |
          after/.venv/bin/hbsm4 compare before/bench-results after/bench-results \
            --fail-above "$LIMIT_PERCENT" | tee -a "$GITHUB_STEP_SUMMARY"
