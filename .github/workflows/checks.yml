name: checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  check:
    name: ${{ matrix.tox }} (${{ matrix.python }})
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { tox: lint, python: "3.11" }
          - { tox: tests, python: "3.11" }
          - { tox: tests, python: "3.12" }
          - { tox: tests, python: "3.13" }
          - { tox: slow, python: "3.11" }
          - { tox: coverage, python: "3.11" }
          - { tox: lowest, python: "3.11" }
    env:
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      # .ci/run takes actionlint, geckodriver and the further interpreters from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run -e ${{ matrix.tox }}
      - name: Job summary
        if: ${{ !cancelled() && hashFiles('build/coverage/data') != '' }}
        run: .tox/frameworks/bin/coverage report --format markdown >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && matrix.tox == 'coverage' }}
        with:
          name: coverage
          path: build/coverage/html/
