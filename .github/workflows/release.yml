# Builds the packages of a tag, and keeps them as artifacts of the run. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, parts: crate binary wheel sdist web }
          - { os: macos-latest, parts: binary wheel }
          - { os: windows-latest, parts: binary wheel }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - name: The tag names the version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: .ci/release dist ${{ matrix.parts }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist
