#!/usr/bin/env bash
# Sourced by each question's script.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"

# regenerate QUESTION FIGURE...: runs or resumes its study in out/atlas, and publishes it in results with these figures.
regenerate() {
  cd "$root"
  build_program python3
  build/svmrates run "configs/atlas/$1.json" --out "out/atlas/$1"
  experiments/publish.py "$@"
}
