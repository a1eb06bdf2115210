#!/usr/bin/env bash
# Builds the RustCrypto peer, with SIMD128 on. It needs wasm-pack, Rust's wasm32 target and wasm-bindgen-cli 0.2.130.
set -euo pipefail
cd "$(dirname "$0")/.."

export CARGO_TARGET_DIR="$PWD/build/cargo" RUSTFLAGS='-C target-feature=+simd128'
wasm-pack build bench/peers/rust --release --mode no-install --target web --no-pack --out-name peer --out-dir "$PWD/build/rustcrypto"
