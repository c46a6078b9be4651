#!/bin/sh
# with_python.sh MODULE ARGUMENT...: runs a Python that has the module, or skips with status 77.
module=$1
shift
for python in python3 /usr/bin/python3; do
  if "$python" -c "import $module" 2>/dev/null; then exec "$python" -B "$@"; fi
done
echo "Skipped: no Python here has $module." && exit 77
