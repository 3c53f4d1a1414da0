#!/bin/bash
# Solves one board across machines, a GPU for each rank:  sbatch ranks.sbatch grid:3x4
# This script has not been run under Slurm. Size it with:  cycles info BOARD --winner --ranks 8
#SBATCH --job-name=cycles
#SBATCH --time=12:00:00
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=8
#SBATCH --mem=200G
#SBATCH --requeue
#SBATCH --signal=USR1@900
#SBATCH --open-mode=append

board=$1
name=${board//[^A-Za-z0-9]/-}
# Every node must see the workdir. A lost rank ends the job; submit it again, on any number of ranks.
srun --mpi=pmix --kill-on-bad-exit cycles solve "$board" --winner --json --log-json \
  --workdir "${SCRATCH:-.}/cycles-$name" >"$name.json"
status=$?
if ((status == 75)); then
  exec scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
