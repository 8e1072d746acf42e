name: Test

on:
  push:
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      # The runner has Chrome already, but no font for Chinese.
      - run: sudo apt-get update && sudo apt-get install -y fonts-wqy-microhei
      - run: make test
