#!/bin/bash
# Stands in for the installer's script: the same arguments, hops, layout and exit status.
[ "$1" = --id ] && id=$2 && shift 2
out=/tmp/artifacts-$id
archive=$HOME/log-bundle-$id.tar.gz
options=(-o PreferredAuthentications=publickey -o StrictHostKeyChecking=false -o UserKnownHostsFile=/dev/null)

# A test puts its mischief in these.
hook() { [ ! -f "/usr/local/bin/$1.hook" ] || . "/usr/local/bin/$1.hook"; }

collect() {
  echo 'Gathering bootstrap journals ...'
  for unit in release-image bootkube; do
    journalctl --unit=$unit >"$out/bootstrap/journals/$unit.log"
  done
  hook collected
  echo 'Gather remote logs'
  [ $# -gt 0 ] || echo 'No masters found!'
  for master; do
    echo "Collecting info from $master"
    mkdir -p "$out/control-plane/$master"
    scp -q "${options[@]}" /usr/local/bin/installer-masters-gather.sh "core@[$master]:"
    ssh -n "${options[@]}" "core@$master" "sudo ./installer-masters-gather.sh --id master-$id"
    scp -q -r "${options[@]}" "core@[$master]:/tmp/artifacts-master-$id/*" "$out/control-plane/$master/"
  done
}

hook start
mkdir -p "$out/bootstrap/journals" "$out/control-plane"
collect "$@" 2>&1 | tee "$out/gather.log"
tar -czf "$archive" -C /tmp --transform "s/^artifacts-/log-bundle-/" "artifacts-$id"
hook packed
echo "Log bundle written to $archive"
