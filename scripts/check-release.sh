#!/usr/bin/env bash
# The checks that are too slow or too large for CI. It packs a release, and tries that everywhere.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-release-tools.sh
npm ci --ignore-scripts --prefix test/consumers
npm ci --ignore-scripts --prefix test/consumers/runtimes
SNOWMELT_PACKED="$(npm run --silent release)"
export SNOWMELT_PACKED
npx vitest run --mode release
SNOWMELT_COMMAND_RUNTIME="$PWD/test/consumers/runtimes/node_modules/@oven/bun-linux-x64/bin/bun" npx vitest run test/command
npx tsx scripts/check-native.ts js-whole as-released armv7 arm64-without-aes without-vaes-stack armv7-portable arm64-portable
npx vitest run --mode checks constant-time-native --testNamePattern 'as-released|qemu for \w+ on portable'
SNOWMELT_BROWSER=firefox npm run test:demo
npm run check:wipes
npm run bench:check
npm run rtl:route -- --check
npm run test:heavy
