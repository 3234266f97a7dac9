# Runs the README's test command on three systems, and the other checks on Linux.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements-dev.txt
      - if: runner.os == 'Windows'
        run: choco install make --no-progress
      - if: runner.os == 'Linux'
        name: Choose the CPU build of PyTorch, which is far smaller
        run: echo PIP_EXTRA_INDEX_URL=https://download.pytorch.org/whl/cpu >> "$GITHUB_ENV"
      - run: make test
      - if: runner.os == 'Linux'
        run: make lint docs check-install check-git-install
