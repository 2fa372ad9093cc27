# Sourced by the other scripts: installs what is missing, and says so.
# On Debian and Ubuntu it uses apt; elsewhere it names what is needed.

cd "$(dirname "${BASH_SOURCE[0]}")/.."
PATH="$PWD/target/tools/bin:$PATH"

fail() {
  echo "ctxscope: $*" >&2
  exit 1
}

# need DESCRIPTION TEST PACKAGE...
need() {
  local what=$1 test=$2
  shift 2
  eval "$test" >/dev/null 2>&1 && return
  command -v apt-get >/dev/null || fail "please install $what (on Debian: $*)"
  echo "Installing $what: $*"
  local sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  [ -n "${apt_is_fresh:-}" ] || $sudo apt-get update -qq
  apt_is_fresh=1
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

node_is_recent() {
  command -v npm >/dev/null &&
    node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(+!(a > 22 || (a == 22 && b >= 12) || (a == 20 && b >= 19)))'
}

# Debian 12 and Ubuntu 24.04 ship a Node that is too old for Vite, so a newer one comes from npm.
need_node() {
  node_is_recent && return
  need "Node 22" "command -v npm" nodejs npm
  node_is_recent && return
  echo "Installing Node 22 into target/tools"
  npm install --silent --global --prefix target/tools node@22
  hash -r
  node_is_recent || fail "please install Node 22 or later"
}

need_build_tools() {
  command -v cargo >/dev/null || fail "please install Rust 1.94 or later, from https://rustup.rs"
  if [ "$(uname)" = Linux ]; then
    need "a C compiler" "command -v cc && command -v pkg-config" build-essential pkg-config
    need "WebKitGTK 4.1" "pkg-config --exists webkit2gtk-4.1" libwebkit2gtk-4.1-dev
  fi
  need_node
  if [ ! ui/node_modules/.package-lock.json -nt ui/package-lock.json ]; then
    echo "Installing the UI's npm packages"
    npm --prefix ui ci --no-audit --no-fund --loglevel error
  fi
}

need_test_tools() {
  cargo fmt --version >/dev/null 2>&1 && cargo clippy --version >/dev/null 2>&1 || {
    echo "Installing rustfmt and clippy"
    rustup component add rustfmt clippy
  }
  [ "$(uname)" = Linux ] || return 0
  need "Xvfb" "command -v Xvfb" xvfb
  need "a session bus" "command -v dbus-run-session" dbus
  need "xclip" "command -v xclip" xclip
  need "the WebKit WebDriver" "command -v WebKitWebDriver" webkit2gtk-driver
  need "Chromium and its driver" "command -v chromedriver" chromium-driver
  command -v tauri-driver >/dev/null || {
    echo "Installing tauri-driver into target/tools"
    cargo install --quiet --locked --debug --root target/tools --version '^2' tauri-driver
  }
}
