# Three shards and a merge. Copy this to .github/workflows/, and set the repository variable
# HEDDLE_REPOSITORY to the owner/name that heddle's source is cloned from.
name: heddle

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Every shard must split by the same timings, so one job fetches them for all.
  earlier:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/cache/restore@v4
        with:
          path: results.json
          key: heddle-results-${{ github.run_id }}
          restore-keys: heddle-results-
      - run: |
          test -f results.json || echo '{"format": 1, "packages": []}' >results.json
          mv results.json earlier.json
      - uses: actions/upload-artifact@v4
        with:
          name: earlier
          path: earlier.json
          overwrite: true

  shard:
    needs: earlier
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v4
      - name: Build heddle
        run: |
          git clone --depth 1 "$GITHUB_SERVER_URL/${{ vars.HEDDLE_REPOSITORY }}" "$RUNNER_TEMP/heddle"
          "$RUNNER_TEMP/heddle/contrib/bootstrap"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/heddle/store
          key: heddle-store-${{ matrix.shard }}-${{ github.run_id }}
          restore-keys: heddle-store-${{ matrix.shard }}-
      - uses: actions/download-artifact@v4
        with:
          name: earlier
          path: ${{ runner.temp }}
      # Status 1 is left to the merge, which alone sees the whole run and makes the annotations.
      - name: Run the shard
        run: |
          GITHUB_ACTIONS= "$RUNNER_TEMP/heddle/heddle" --batch ./... \
            --shard ${{ matrix.shard }}/${{ strategy.job-total }} --timings "$RUNNER_TEMP/earlier.json" \
            --json "$RUNNER_TEMP/shard-${{ matrix.shard }}.json" >"$RUNNER_TEMP/console.txt" || test $? = 1
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard-${{ matrix.shard }}.json
          overwrite: true

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Build heddle
        run: |
          git clone --depth 1 "$GITHUB_SERVER_URL/${{ vars.HEDDLE_REPOSITORY }}" "$RUNNER_TEMP/heddle"
          "$RUNNER_TEMP/heddle/contrib/bootstrap"
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: ${{ runner.temp }}/results
          merge-multiple: true
      # To fail on regressions only, commit a results file and name it with --baseline.
      - name: Merge
        run: |
          "$RUNNER_TEMP/heddle/heddle" report "$RUNNER_TEMP"/results/shard-*.json \
            --json results.json --markdown "$GITHUB_STEP_SUMMARY"
      # The next run's timings.
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && github.ref == 'refs/heads/main' }}
        with:
          path: results.json
          key: heddle-results-${{ github.run_id }}
