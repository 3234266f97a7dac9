# Checks the entries of a pull request, and publishes the leaderboard from main.
# Once, in the repository's settings, set Pages > Source to "GitHub Actions".
name: Leaderboard

on:
  push:
    branches: [main]
  pull_request:
    paths: [leaderboard/**]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
          cache: pip
      - run: pip install .
      - run: valuebench leaderboard build --dir leaderboard --out site
      - name: Check that the committed leaderboard.json is current
        run: git diff --exit-code -- leaderboard/leaderboard.json
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
