# The README's two commands on the three real systems, with the real download of the kernel.
name: Systems

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  open-and-test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
        # Many students' folders have such names.
        working-directory: 张 三
    steps:
      - uses: actions/checkout@v5
        with:
          path: 张 三
          # Some tests open what earlier releases stored.
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install
      - name: Set up, with the prebuilt kernel
        run: |
          cargo run -- setup 2>&1 | tee "$RUNNER_TEMP/setup.log"
          grep "Fetching the Rust kernel: done" "$RUNNER_TEMP/setup.log"
      - name: Print the checksum of the kernel's archive, so that it can be pinned
        run: |
          grep "#sha256=" "$RUNNER_TEMP/setup.log" | tee -a "$GITHUB_STEP_SUMMARY"
      - name: cargo run, and lesson 00 to its end
        run: cargo run -- python tests/python/visit.py cargo run
      - run: cargo test
      - name: grade, with a class in each system's sheet
        run: cargo test --test course -- --ignored a_schools_sheet
