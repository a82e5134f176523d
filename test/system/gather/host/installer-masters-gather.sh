#!/bin/sh
echo 'Gathering master journals ...'
mkdir -p "/tmp/artifacts-$2/journals"
journalctl --unit=kubelet >"/tmp/artifacts-$2/journals/kubelet.log"
