#!/bin/bash
# Solves one board across machines, a GPU for each rank:  sbatch ranks.sbatch grid:3x4 [MORE FLAGS]
# Every node must see the workdir. Size the job with:  cycles info BOARD --winner --ranks 8
#SBATCH --job-name=cycles
#SBATCH --time=12:00:00
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=8
#SBATCH --mem=200G
#SBATCH --requeue
#SBATCH --open-mode=append
# The seconds left for the last save, which may write all the memory: 400 GB at 0.23 GB/s.
#SBATCH --signal=USR1@1800

board=$1
name=${board//[^A-Za-z0-9]/-}
# An earlier result stays whole unless this job ends with one of its own.
draft=$name.json.$SLURM_JOB_ID
# In Slurm 22.05, srun does not take --cpus-per-task from the job.
# Rank 0 exits with 75 after a save. Were the others killed for that, srun would report the kill.
# So they get a minute to end, which also ends a job that has lost a rank.
srun --mpi=pmix --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" --kill-on-bad-exit=0 --wait=60 \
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
