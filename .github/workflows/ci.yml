name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: '1.95'

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: scripts/test

  build:
    strategy:
      fail-fast: false
      matrix:
        # An older Ubuntu, so that the binary needs no newer C library than Debian 12 has.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/package
      - run: scripts/try-package dist/*
      - uses: actions/upload-artifact@v4
        with:
          name: hindsight-${{ runner.os }}
          path: dist/
