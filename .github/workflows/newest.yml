name: Newest dependencies

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: sudo apt-get update && sudo apt-get install -y fonts-wqy-microhei
      - name: Remove the pins
        run: |
          python3 scripts/loosen_pins.py > newest.yml
          mv newest.yml environment.yml
      - run: make env
      - name: List the versions
        run: .conda/bin/python -m pip list
      - run: make --keep-going test
