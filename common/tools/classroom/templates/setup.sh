#!/bin/sh
# Gradescope runs this once. It installs the packages, builds the tests and tries the starters.
set -eu
sh "$(dirname "$0")/workbook/workbook" grade --prepare --out "$(mktemp -d)" --container-is-sandbox \
  --jobs 1 @OPTIONS@
