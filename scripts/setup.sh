# Functions that install what is missing on Debian or Ubuntu. The other scripts source this file.
# shellcheck shell=bash

# Otherwise ccache preprocesses each source that it misses, and the compiler then does so again.
export CCACHE_DEPEND=1

# install_packages NAME...: installs the Debian packages that are not there yet.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "No apt-get here, so these packages are taken to be installed: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

install_build_packages() {
  install_packages g++ cmake ninja-build pkg-config ccache graphviz libz3-dev libgmp-dev \
    libcli11-dev libfmt-dev nlohmann-json3-dev libutf8proc-dev libtomlplusplus-dev nettle-dev \
    zlib1g-dev libcereal-dev
}

install_test_packages() {
  install_packages git libgtest-dev libgmock-dev librapidcheck-dev python3 python3-venv
  if [[ -x /usr/bin/python3.11 ]]; then install_packages libpython3.11-testsuite; fi
  # Ubuntu ships the browsers only as snaps. Without a browser, the explorer's tests are skipped.
  if grep -qsx ID=debian /etc/os-release; then install_packages chromium firefox-esr; fi
}

# Activates .venv with the tools of tests/requirements.txt. It prefers CPython 3.11, which is the
# version that the test programs are written for.
activate_python_tools() {
  local python=python3
  if ! python3 -c 'import sys; sys.exit(sys.version_info[:2] != (3, 11))' &&
    python3.11 -c 'import ensurepip' 2>/dev/null; then
    python=python3.11
  fi
  [[ -x .venv/bin/pip ]] || "$python" -m venv .venv
  # shellcheck source=/dev/null
  source .venv/bin/activate
  if ! cmp -s tests/requirements.txt .venv/requirements.txt; then
    pip install --quiet --disable-pip-version-check --requirement tests/requirements.txt
    cp tests/requirements.txt .venv/requirements.txt
  fi
}
