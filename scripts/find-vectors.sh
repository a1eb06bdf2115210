#!/usr/bin/env bash
# Prints the folder of the published vector sets for .ci/run, or `none`. CI itself may not go without them.
set -euo pipefail

folder="${SNOWMELT_VECTORS:-$PWD/../shared/vectors}"
if [[ -d "$folder" ]]; then
  echo "$folder"
elif [[ -n "${CI:-}" || "${SNOWMELT_VECTORS:-none}" != none ]]; then
  echo 'The published vector sets are missing. Name their folder in SNOWMELT_VECTORS.' >&2
  exit 1
else
  echo 'Leaving out the tests against the published vector sets, since SNOWMELT_VECTORS names no folder.' >&2
  echo none
fi
