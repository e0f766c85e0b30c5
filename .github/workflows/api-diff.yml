name: API diff

on:
  pull_request:

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: api-diff-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  diff:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci --ignore-scripts
      - name: Check for stale output
        run: npm run codegen -- --check
      # The report only ever travels as a file, so no name from a schema reaches a shell.
      - name: Compare with the base
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          npm run --silent api:diff -- --base "$BASE" --format markdown > "$RUNNER_TEMP/diff.md"
          cat "$RUNNER_TEMP/diff.md" >> "$GITHUB_STEP_SUMMARY"
      # A fork's token cannot comment. Its diff is in the job's summary.
      - name: Post or update the comment
        if: github.event.pull_request.head.repo.full_name == github.repository
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: gh pr comment "$NUMBER" --edit-last --create-if-none --body-file "$RUNNER_TEMP/diff.md"
