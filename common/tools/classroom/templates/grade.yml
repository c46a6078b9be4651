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
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Grade the answers
        run: |
          sh workbook grade . --out /marks --results /marks/results.json --container-is-sandbox @OPTIONS@ >/summary.txt
          cat /summary.txt
          sed 's/^/    /' /summary.txt >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: feedback
          path: /marks/*/feedback.html
      - name: Fail unless every exercise has passed
        run: |
          ! grep -q '^ *"status": "failed"' /marks/results.json
