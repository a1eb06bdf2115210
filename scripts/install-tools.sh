#!/usr/bin/env bash
# Installs what the full checks need on Debian 12 for x86-64. It needs root for apt, micromamba and Go.
# A second run does nothing.
set -euo pipefail
source "$(dirname "$0")/lib/installing.sh"

emscripten() {
  conda_packages emscripten=4.0.9 clang=21.1.8 lld=21.1.8 llvm-tools=21.1.8 clang-tools=21.1.8 nodejs=24 python=3.13 "$1"
  # The binaryen that this Emscripten pins fails when it optimises.
  micromamba install -y -q -p "$1" -c conda-forge --no-deps binaryen=121
}

go_package() {
  GOBIN="$2" go install "$1"
}

# Unpacked, since installing it would start a web server.
debian_nginx() {
  mkdir "$1"
  apt-get update -qq
  (cd "$1" && apt-get -qq -o APT::Sandbox::User=root download nginx && dpkg -x nginx_*.deb . && rm nginx_*.deb)
}

# These need nothing from apt, so they do not wait for it.
{
  once emscripten-4.0.9 emscripten
  once node-newest conda_packages 'nodejs>=26'
  # Debian's is too old for AEGIS.
  once libsodium-1.0.22 conda_packages libsodium=1.0.22
  once minio conda_packages minio-server
  once age-1.3.2 go_package filippo.io/age/cmd/...@v1.3.2
  once age-plugin-pq-1.3.2 go_package filippo.io/age/extra/age-plugin-pq@v1.3.2
  once age-tagtest-1.3.2 go_package filippo.io/age/tag/internal/age-plugin-tagtest@v1.3.2
} &
debian_packages acl build-essential chromium ghdl iverilog libcrypto++-dev libipsec-mb-dev openssh-client \
  python3-pip qemu-system-arm qemu-user valgrind vpx-tools yosys
once nginx debian_nginx
once zig-0.17.1 python_package ziglang==0.17.1
once cryptography-51.0.1 python_package cryptography==51.0.1
once argon2-cffi-25.1.0 python_package argon2-cffi==25.1.0
once pyaegis-0.3.1 python_package pyaegis==0.3.1
wait $!
