name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # One check installs from a clone of the checkout.
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: .ci/run

  compose:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: docker compose up --build --detach --wait
      - run: python3 .ci/smoke.py http://127.0.0.1:8000
      - name: An encounter outlives both containers
        run: |
          made=$(curl --fail -sS http://127.0.0.1:8000/v1/encounters \
            --json '{"ruleset": "gurps", "combatants": [{"id": "ann"}]}')
          docker compose down
          docker compose up --detach --wait
          curl --fail -sS "http://127.0.0.1:8000/v1/encounters/$(jq -r .id <<<"$made")" \
            --header "Authorization: Bearer $(jq -r .gmToken <<<"$made")"
      - name: Rulings go on without Redis
        run: |
          docker compose stop redis
          python3 .ci/smoke.py http://127.0.0.1:8000
      - if: failure()
        run: docker compose logs
