name: Update the schema

on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

concurrency: update-schema

jobs:
  update:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci --ignore-scripts
      - name: Import upstream
        run: |
          revision=$(git ls-remote https://github.com/signalwire/docs HEAD | cut -f1)
          npm run codegen -- --update --revision "$revision"
      # The report only ever travels as a file, so no name from a schema reaches a shell.
      - name: Open or update the pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if [ -z "$(git status --porcelain -- generated 'schema/*.model.json')" ]; then
            echo "No fact has changed upstream."
            exit 0
          fi
          npm run --silent api:diff -- --base HEAD --format markdown > "$RUNNER_TEMP/diff.md"
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git switch --create schema-update
          git add schema generated
          git commit --message "Update the SWML schema"
          git push --force origin schema-update
          if [ "$(gh pr list --head schema-update --json number --jq length)" = 0 ]; then
            gh pr create --head schema-update --title "Update the SWML schema" --body-file "$RUNNER_TEMP/diff.md"
          else
            gh pr edit schema-update --body-file "$RUNNER_TEMP/diff.md"
          fi
