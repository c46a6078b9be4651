# Grades every push with the tests in this repository. The marks that count are your instructor's.
name: Grade
on: [push, workflow_dispatch]
permissions:
  contents: read
concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: true
jobs:
  grade:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    env:
      CCACHE_DIR: /ccache
      CMAKE_CXX_COMPILER_LAUNCHER: ccache
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install the compiler cache
        run: apt-get update && apt-get install --yes --no-install-recommends ccache
      - uses: actions/cache/restore@v6
        id: cache
        with:
          path: /ccache
          key: ccache-${{ hashFiles('common/**', 'chapters/**', 'tests/**') }}
          restore-keys: ccache-
      - name: Grade the answers
        run: |
          sh workbook grade . --out /marks --results /marks/results.json --container-is-sandbox @OPTIONS@ >/summary.txt
          cat /summary.txt
          sed 's/^/    /' /summary.txt >>"$GITHUB_STEP_SUMMARY"
      # Saved here, because a job that fails would not save it at its end.
      - uses: actions/cache/save@v6
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: /ccache
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - uses: actions/upload-artifact@v7
        with:
          name: feedback
          path: /marks/*/feedback.html
      - name: Fail unless every exercise has passed
        run: |
          ! grep -q '^ *"status": "failed"' /marks/results.json
