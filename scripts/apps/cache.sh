# Sourced by each script in this folder. `SCRIPT` alone installs the application into the cache, and
# `SCRIPT FOLDER PORT` also runs it on loopback, in the foreground, with new data in FOLDER.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
folder=${1:-}
port=${2:-}

# Gitea does not run as root, so root's cache is kept where another user can read it.
if ((EUID == 0)); then cache=/var/cache; else cache=${XDG_CACHE_HOME:-$HOME/.cache}; fi
cache=${BATON_APP_CACHE:-$cache/baton-apps}

# Sets `app` to the cached folder NAME, which `install` fills the first time.
cached() {
  app=$cache/$1
  mkdir -p "$cache"
  (
    flock 9
    if [[ ! -f $app/.installed ]]; then
      echo "Installing $1 in $cache" >&2
      rm -rf "$app"
      install
      touch "$app/.installed"
    fi
  ) 9>"$app.lock"
  [[ -n $folder ]] || exit 0
}
