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

  linux:
    runs-on: ubuntu-24.04
    # So that the program needs no newer C library than Debian 12 has.
    container: rust:1.95-bookworm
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
          name: linux
          path: dist/

  macos:
    runs-on: macos-latest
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
          name: macos
          path: dist/

  windows:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64 nsis zip
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target x86_64-pc-windows-gnu
      - run: scripts/package windows
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist/

  try-on-windows:
    needs: windows
    runs-on: windows-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: windows
          path: dist/
      - run: scripts/try-package dist/*.zip

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, linux, macos, try-on-windows]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist/
          merge-multiple: true
      - name: Check that the packages have the tag's version
        run: test -f "dist/hindsight-${GITHUB_REF_NAME#v}-setup.exe"
      - run: sha256sum hindsight* >SHA256SUMS
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
