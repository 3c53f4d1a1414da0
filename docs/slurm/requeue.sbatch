#!/bin/bash
# Solves one board in as many jobs as it takes:  sbatch requeue.sbatch grid:3x4 [MORE FLAGS]
# Set the resources to those of your cluster.
#SBATCH --job-name=cycles
#SBATCH --time=12:00:00
#SBATCH --cpus-per-task=32
#SBATCH --mem=200G
#SBATCH --requeue
#SBATCH --open-mode=append
# The seconds left for the last save, which may write all the memory: 200 GB at 0.12 GB/s.
#SBATCH --signal=USR1@1800

board=$1
name=${board//[^A-Za-z0-9]/-}
# An earlier result stays whole unless this job ends with one of its own.
draft=$name.json.$SLURM_JOB_ID
# In Slurm 22.05, srun does not take --cpus-per-task from the job.
srun --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" \
  cycles solve "$@" --winner --json --log-json --workdir "${SCRATCH:-.}/cycles-$name" >"$draft"
status=$?
if ((status == 0)); then
  exec mv "$draft" "$name.json"
fi
rm -f "$draft"
if ((status == 75)); then
  exec scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
