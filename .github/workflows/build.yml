name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - run: .ci/run
      - if: runner.os != 'Linux'
        run: cargo xtask package
      - if: runner.os != 'Linux'
        uses: actions/upload-artifact@v4
        with:
          name: pilaster-${{ matrix.system }}
          path: target/dist/*
          if-no-files-found: error

  # The archive needs a glibc as new as that of the system that builds it.
  linux-archive:
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: cargo xtask package
      - uses: actions/upload-artifact@v4
        with:
          name: pilaster-linux
          path: target/dist/*
          if-no-files-found: error
