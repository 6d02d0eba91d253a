#!/bin/sh
# Installs or updates the waymark program on Linux or macOS.
#   WAYMARK_BIN      the folder to put it in (default: ~/.local/bin)
#   WAYMARK_RELEASE  the address of a release's files (default: the latest on GitHub)
set -eu

fail() {
  echo "waymark was not installed: $1" >&2
  exit 1
}

# All of the work is in a function, so that a download that was cut short does nothing.
main() {
  bin=${WAYMARK_BIN:-$HOME/.local/bin}
  release=${WAYMARK_RELEASE:-https://github.com/waymark/waymark/releases/latest/download}

  system=$(uname -sm)
  case $system in
    "Linux x86_64") archive=waymark_linux_amd64.tar.gz ;;
    "Linux aarch64") archive=waymark_linux_arm64.tar.gz ;;
    "Darwin x86_64") archive=waymark_darwin_amd64.tar.gz ;;
    "Darwin arm64") archive=waymark_darwin_arm64.tar.gz ;;
    *) fail "this script has no build for $system" ;;
  esac

  # The new program is renamed into place, as a hook may be running the old one.
  mkdir -p "$bin"
  work=$(mktemp -d "$bin/.waymark.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM
  for name in "$archive" checksums.txt; do
    curl -fsSL -o "$work/$name" "$release/$name" || fail "cannot download $release/$name"
  done

  if command -v sha256sum >/dev/null; then
    sum=$(cd "$work" && sha256sum "$archive")
  else
    sum=$(cd "$work" && shasum -a 256 "$archive")
  fi
  grep -qxF "$sum" "$work/checksums.txt" || fail "$archive does not match its checksum"

  tar -xzof "$work/$archive" -C "$work" waymark
  version=$("$work/waymark" --version)
  mv -f "$work/waymark" "$bin/"
  echo "Installed $version in $bin"
  case :$PATH: in
    *:"$bin":*) ;;
    *) echo "That folder is not on your PATH. Add this to your shell's profile: export PATH=\"$bin:\$PATH\"" ;;
  esac
}

main
