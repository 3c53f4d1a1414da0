#!/bin/bash
# Solves one board in as many jobs as it takes:  sbatch requeue.sbatch grid:3x4
# This script has not been run under Slurm. Set the resources to those of your cluster.
#SBATCH --job-name=cycles
#SBATCH --time=12:00:00
#SBATCH --cpus-per-task=32
#SBATCH --mem=200G
#SBATCH --requeue
#SBATCH --signal=USR1@300
#SBATCH --open-mode=append

board=$1
name=${board//[^A-Za-z0-9]/-}
srun cycles solve "$board" --winner --json --log-json --workdir "${SCRATCH:-.}/cycles-$name" >"$name.json"
status=$?
if ((status == 75)); then
  exec scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
