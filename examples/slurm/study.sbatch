#!/usr/bin/env bash
#SBATCH --job-name=svmrates
#SBATCH --time=04:00:00
#SBATCH --requeue
#
# As a job array over any range with no gaps, one shard to a task; merge the shards afterwards:
#   sbatch --array=0-15 --cpus-per-task=8 study.sbatch CONFIG OUT
#   svmrates report OUT/shard-* --out OUT
# As one MPI job:
#   sbatch --ntasks=16 --cpus-per-task=8 study.sbatch CONFIG OUT
#
# A job that is killed resumes when it is submitted again. To resubmit part of an array, set SHARDS to the size of
# the whole. Set SVMRATES if the program is not on PATH.
set -euo pipefail
config=$1
out=$2
run=("${SVMRATES:-svmrates}" run "$config" --threads "${SLURM_CPUS_PER_TASK:-1}")

if [[ -v SLURM_ARRAY_TASK_ID ]]; then
  shards=${SHARDS:-$SLURM_ARRAY_TASK_COUNT}
  if [[ ! -v SHARDS && -v SLURM_ARRAY_TASK_MAX ]] && ((SLURM_ARRAY_TASK_MAX - ${SLURM_ARRAY_TASK_MIN:-0} >= shards)); then
    echo "--array must be a range with no gaps, unless SHARDS gives the size of the whole array" >&2
    exit 2
  fi
  # K consecutive numbers leave each remainder modulo K once, wherever they start.
  exec "${run[@]}" --shard "$((SLURM_ARRAY_TASK_ID % shards))/$shards" --out "$out/shard-$SLURM_ARRAY_TASK_ID"
fi
# By default mpirun would bind a rank's threads to one core.
exec mpirun --bind-to none "${run[@]}" --out "$out"
