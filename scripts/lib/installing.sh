# What the two install scripts share. The pinned tools go in SNOWMELT_TOOLS, outside the checkout.

tools="${SNOWMELT_TOOLS:-$HOME/.cache/snowmelt}"

debian_packages() {
  if ! dpkg-query -W -f '${db:Status-Abbrev}\n' "$@" 2>&1 | awk '!/^ii/ { exit 1 }'; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
  fi
}

# once NAME COMMAND...: runs the command with the folder to fill, unless it has succeeded before.
once() {
  local folder="$tools/$1"
  shift
  [[ -e "$folder/.complete" ]] && return
  rm -rf "$folder"
  mkdir -p "$tools"
  "$@" "$folder"
  touch "$folder/.complete"
}

# conda_packages PACKAGE... FOLDER
conda_packages() {
  command -v micromamba >/dev/null || { echo 'micromamba is needed to install from conda-forge.' >&2; exit 1; }
  micromamba create -y -q -p "${!#}" -c conda-forge "${@:1:$#-1}"
}

# python_package PACKAGE FOLDER
python_package() {
  python3 -m pip install -q --disable-pip-version-check --root-user-action ignore "$1" --target "$2"
}
