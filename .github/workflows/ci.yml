name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - uses: golangci/golangci-lint-action@v9
        with:
          version: v2.12.2
          install-only: true
      - run: go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
      - run: make lint
      # Tests that need the real corpus skip themselves here; .ci/run runs them too.
      - run: make test
        env:
          CHROMIUM: google-chrome
          FIREFOX: firefox
      - run: make site manual
