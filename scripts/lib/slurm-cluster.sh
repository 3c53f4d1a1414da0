# shellcheck shell=bash
# A Slurm of one node, with all its files in one folder. It is for root, in a new network namespace.

# shellcheck source=scripts/lib/await.sh
source "$(dirname "${BASH_SOURCE[0]}")/await.sh"

node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }

# start_slurm FOLDER
start_slurm() {
  local folder=$1
  PATH=$PATH:/usr/sbin:/sbin
  ip link set lo up
  # With 127.0.0.1 as its only address, the C library resolves no name for Slurm.
  ip address add 127.0.0.2/8 dev lo

  mkdir -p "$folder"/{state,spool}
  mungekey --create --keyfile "$folder/munge.key"
  munged --force --socket "$folder/munge.socket" --key-file "$folder/munge.key" --origin 127.0.0.1 \
    --pid-file "$folder/munge.pid" --log-file "$folder/munge.log" --seed-file "$folder/munge.seed"

  export SLURM_CONF=$folder/slurm.conf
  cat >"$SLURM_CONF" <<EOF
ClusterName=check
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$folder/munge.socket,cred_expire=10
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SchedulerParameters=sched_interval=1
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
GresTypes=gpu
# As on many clusters, tasks are bound to their cores, and one that fails has the others killed.
TaskPlugin=task/affinity
KillOnBadExit=1
$(slurmd -C | head -n 1) NodeAddr=127.0.0.1
PartitionName=all Nodes=ALL Default=YES OverSubscribe=FORCE:4
EOF
  slurmctld
  slurmd
  await 30 "Slurm to start" node_is_idle
}

stop_slurm() {
  local controller
  controller=$(<"${SLURM_CONF%/*}/slurmctld.pid")
  scancel --me
  scontrol shutdown
  # It writes its state as it ends, so its folder cannot be removed before then.
  timeout 30 tail --pid="$controller" -f /dev/null
  munged --stop --socket "${SLURM_CONF%/*}/munge.socket"
}
