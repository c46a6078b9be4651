#!/bin/sh
# Tells how it was started.
echo "runner $0"
echo "folder $PWD"
printf 'argument <%s>\n' "$@"
echo "input $(cat)"
[ -z "${WORKBOOK_PYTHON:-}" ] || echo "python $WORKBOOK_PYTHON"
exit "${RUNNER_STATUS:-0}"
