version: 1
docs: https://github.com/openshift/machine-config-operator/blob/main/docs/OSUpgrades.md
rules:
  - id: os-update/failed
    generic: true
    overrides: [control-plane/fatal-exit]
    match:
      any: [failed to update OS to, failed to update OS from local storage, failed to run pivot, 'error running rpm-ostree', 'error running /usr/bin/rpm-ostree', 'error running bootc', 'rpm-ostree rebase failed', failed to run rpm-ostree kargs]
      none: [i/o timeout, connection refused, Transaction in progress]
    capture: ['(?:error running \S{0,20}rpm-ostree[^:]{0,200}|exit status \d+).{0,200}?: error: (?<detail>.{1,200})']
    until: [Rebooting node, initiating reboot, Changes queued for next boot]
    explains: [os-update/unit-failed, node-join, control-plane/pods-never-ready]
    title: The host could not switch to the release's operating system
    explanation: On its first boot each host replaces the boot image's system with the one in the release, and only then starts its kubelet. That update failed ({detail|the end of the line has the reason}).
    nextSteps:
      - On the host, read `journalctl -b -u machine-config-daemon-firstboot -u rpm-ostreed`, and run `rpm-ostree status`.
      - Check that the host started from the boot image that `openshift-install coreos print-stream-json` names.
    examples: ['machine-config-daemon[2000]: error: failed to update OS to registry.example.com/ocp@sha256:5d1c: error running rpm-ostree rebase --experimental: error: Importing failed']
    nearMisses: ['machine-config-daemon[2000]: Updating OS to layered image registry.example.com/ocp@sha256:5d1c']

  - id: os-update/unit-failed
    kind: symptom
    match:
      - { any: ['.service: Failed with result', '.service: Main process exited', '.service entered failed state'], pattern: '\b(?<unit>(?:machine-config-daemon-[\w-]{1,20}|release-image-pivot|pivot|node-image-overlay|ostree-finalize-staged|ostree-boot-complete|rpm-ostreed|okd-overlay)\.service)' }
      - { any: [Failed to start Machine Config Daemon, Failed to start machine-config-daemon-, Failed to start Pivot, Failed to start release-image-pivot, Failed to start rpm-ostree System Management, Failed to start RPM-OSTree, Dependency failed for Machine Config Daemon] }
    until: [Rebooting node, initiating reboot, Finished Machine Config Daemon Firstboot, Started Bootstrap a Kubernetes cluster]
    explains: [control-plane/bootkube-failed, control-plane/kubelet-failed]
    title: The operating system update failed in {unit|its first-boot unit}
    explanation: This unit moves the host from its boot image to the release's operating system. The kubelet, or bootkube on the bootstrap host, does not start until it has succeeded.
    nextSteps:
      - On the host, read `journalctl -b -u {unit|machine-config-daemon-firstboot}` just before the failure, and run `rpm-ostree status`.
    examples:
      - "Mar 03 10:09:00 master-0 systemd[1]: machine-config-daemon-firstboot.service: Failed with result 'exit-code'."
      - 'Mar 03 10:09:00 boot systemd[1]: Failed to start Pivot bootstrap to the OpenShift Release Image.'
    nearMisses: ['Mar 03 10:09:00 master-0 systemd[1]: machine-config-daemon-pull.service: Deactivated successfully.']

  - id: os-update/first-boot-error
    kind: symptom
    transient: true
    match:
      - any: [' firstboot_complete_machineconfig.go:', ' pivot.go:', ' rpm-ostree.go:', ' image-inspect.go:']
        pattern: '\b[EF]\d{4} [\d:.]{8,15} +\d+ \S{1,50}\] (?<detail>.{1,200})|firstboot_complete_machineconfig\.go:\d+\] error'
        none: [i/o timeout, connection refused]
      - { any: ['machine-config-daemon[', 'machine-config-daemon-firstboot['], pattern: '\]: error: (?<detail>.{1,200})', none: [i/o timeout, connection refused, 'docker://', read image] }
      - { any: [Failed to start Node Image, Failed to start node-image-pull, Failed to start node-image-overlay, 'node-image-pull.service: Failed'] }
    capture: ['\] error: (?<detail>.{1,200})']
    until: [Rebooting node, initiating reboot, Finished Machine Config Daemon Firstboot, Started Bootstrap a Kubernetes cluster]
    explains: [os-update/unit-failed]
    title: The host's first-boot update stops on an error
    explanation: Before it runs any part of the cluster, a host fetches the release's operating system and switches to it. That step reported "{detail|a failure}", and the host goes no further until it passes.
    nextSteps:
      - On the host, read `journalctl -b -u machine-config-daemon-firstboot -u node-image-pull -u rpm-ostreed` from the first error on.
    examples:
      - 'machine-config-daemon[2000]: W0303 10:09:00.000000    2000 firstboot_complete_machineconfig.go:46] error: failed to extract OS image'
      - 'machine-config-daemon[2000]: error: failed to run command nice (6 tries): timed out waiting for the condition'
      - 'Mar 03 10:01:00 boot systemd[1]: Failed to start node-image-pull.service - Node Image Pull.'
    nearMisses: ['machine-config-daemon[2000]: I0303 10:09:00.000000    2000 rpm-ostree.go:308] Running captured: rpm-ostree status']

  - id: os-update/ostree-error
    generic: true
    match:
      - { any: ['Txn Rebase on', 'Txn UpdateDeployment on', 'Txn KernelArgs on'], all: [' failed: '], none: [i/o timeout, connection refused] }
      - { any: ['release-image-pivot', 'bootstrap-pivot.sh', 'node-image-pull.sh', 'rpm-ostree[', 'ostree[', ' pivot['], pattern: '\]: error: ', none: [i/o timeout, connection refused, Transaction in progress, unable to read image] }
      - { any: ['error: Importing: ', 'error: Creating importer', 'error: Pulling: ', 'error: Deploying', 'error: Finalizing deployment', 'error: Staging deployment', 'error: Bootloader write config', 'error: Performing deployment', 'error: Switching: ', 'error: No such metadata object', 'error: opendir(', 'ostree-finalize-staged.service failed on previous boot'], none: [i/o timeout, connection refused] }
    capture: ['(?:\]: error|^error| failed): (?<detail>.{1,200})']
    until: [Rebooting node, initiating reboot, Changes queued for next boot, Started Bootstrap a Kubernetes cluster]
    explains: [os-update/unit-failed, control-plane/bootkube-failed]
    title: ostree could not deploy the release's operating system
    explanation: The host must switch to the system in the release before it runs any part of the cluster. ostree reported "{detail|an error}".
    nextSteps:
      - On the host, run `rpm-ostree status` and `df -h /sysroot /boot`, and read `journalctl -b -u rpm-ostreed`.
      - A boot image much older or newer than the release often cannot make this switch. Use the one that `openshift-install coreos print-stream-json` names.
    examples:
      - 'rpm-ostree[2050]: Txn Rebase on /org/projectatomic/rpmostree1/rhcos failed: Invalid checksum'
      - 'Mar 03 10:09:00 boot bootstrap-pivot.sh[1800]: error: Invalid refspec'
      - 'error: Finalizing deployment: Finalizing SELinux policy: Child process exited with code 1'
    nearMisses: ['rpm-ostree[2050]: Txn Rebase on /org/projectatomic/rpmostree1/rhcos successful']

  - id: os-update/live-system
    match:
      - { any: ['Remounting /sysroot read-write', 'This system was not booted via libostree', 'Not currently booted into an OSTree system'] }
      - { any: ['Read-only file system'], all: [[rpm-ostree, -pivot, '/sysroot/ostree']] }
    explains: [os-update/unit-failed, os-update/failed, control-plane/bootkube-failed]
    title: The host's system cannot be updated, because it is read-only or not CoreOS
    explanation: The update needs a CoreOS system that is installed on a writable disk. This host runs from a live ISO or PXE image, or from another distribution.
    nextSteps:
      - Install to disk first, with `coreos-installer install` or the coreos.inst.install_dev kernel argument, and then boot from that disk.
    examples:
      - 'bootstrap-pivot.sh[1800]: error: Remounting /sysroot read-write: Permission denied'
      - 'bootstrap-pivot.sh[1800]: mkdir: cannot create directory: Read-only file system'
    nearMisses: ['kernel: XFS (vda4): Mounting V5 Filesystem']

  - id: os-update/packages-unavailable
    match:
      - { any: ['Packages not found: ', Could not depsolve transaction, 'Base packages would be replaced', 'Forbidden base package replacements', 'error: No enabled repositories', 'is already provided by: ', "' is already requested", 'extension packages are missing from the staged', 'extension package verification failed'], none: [volume, address] }
      - { any: ['Updating rpm-md repo', Failed to download metadata for repo, 'cannot update repo '], none: [resolve host, SSL certificate] }
    capture: ['Packages not found: (?<packages>[\w, .+-]{1,120})']
    explains: [os-update/unit-failed, os-update/failed, node-join]
    title: The operating system update cannot install {packages|the packages it needs}
    explanation: Extensions and OKD's extra packages are layered on top of the system. rpm-ostree could not find them, reach an enabled repository, or fit their versions to the base, so the whole update fails.
    nextSteps:
      - On the host, read `journalctl -b -u rpm-ostreed`. Turn off outside repositories in /etc/yum.repos.d, so that only the release's own packages are used.
      - Check the extensions in your MachineConfigs, and that the boot image is the one for this release.
    examples:
      - 'error running rpm-ostree update --install NetworkManager-ovs: error: Packages not found: NetworkManager-ovs'
      - "error: Updating rpm-md repo 'updates': cannot update repo 'updates': Cannot prepare internal mirrorlist"
    nearMisses: ['rpm-ostree[2050]: Resolving dependencies...done']

  - id: os-update/unknown-extension
    match: { any: [invalid extensions found, unhandled kernel type, '64k-pages is only supported for'] }
    capture: ['extensions found: \[(?<names>[^\]]{1,120})\]']
    explains: [os-update/unit-failed, node-join]
    title: A MachineConfig asks for {names|a kernel or extension}, which the release does not have
    explanation: Only the extensions and kernel types shipped in the release can be installed. The host stops its first-boot update at an unknown one.
    nextSteps:
      - Correct extensions or kernelType in the MachineConfig that you added, then create the Ignition files again.
    examples: ['machine-config-daemon[2000]: error: invalid extensions found: [wireguard]']
    nearMisses: ['machine-config-daemon[2000]: Applying extensions : ["update" "--install" "usbguard"]']

  - id: os-update/partial-extraction
    kind: symptom
    match: { any: ['must be empty, pass --confirm to overwrite'] }
    title: A retry of the update met the files of an earlier try
    explanation: Extracting the system's content failed part of the way, and every retry now refuses the directory that is no longer empty. The first failure is the real one.
    nextSteps:
      - On the host, read the first error in `journalctl -u machine-config-daemon-firstboot`, mend that, and reboot.
    examples: ['machine-config-daemon[2000]: error: directory /run/mco-machine-os-content/os-content-1 must be empty, pass --confirm to overwrite contents of directory']
    nearMisses: ['error: name must be empty when generateName is set']

  - id: os-update/daemon-busy
    kind: symptom
    transient: true
    match: { any: ['error: Transaction in progress', 'error reading osImageURL from rpm-ostree', error initializing rpm-ostree, failed to query rpm-ostree status, Failed to run rpm-ostree status, 'Job for rpm-ostreed.service failed'] }
    title: rpm-ostree is busy or does not answer
    explanation: Its daemon runs one transaction at a time. An earlier one is still running or stuck, often on a slow disk or a stalled download, so the update waits.
    nextSteps:
      - On the host, run `rpm-ostree status` and read `journalctl -b -u rpm-ostreed`. If nothing moves, run `sudo systemctl restart rpm-ostreed`.
    examples: ['error: Transaction in progress: rebase --experimental']
    nearMisses: ['rpm-ostree[2050]: Initiated txn Rebase for client']

  - id: os-update/wrong-image-booted
    match: { any: [expected target osImageURL, missing expected kernel arguments] }
    until: [Validated on-disk state]
    explains: [operator]
    title: The host rebooted without the update that was prepared for it
    explanation: The new system or its kernel arguments were staged, but the host came back on the old ones. Finishing the update at shutdown failed, or the boot loader chose another entry.
    nextSteps:
      - On the host, run `rpm-ostree status` and `df -h /boot`, and read `journalctl -b -1 -u ostree-finalize-staged`.
    examples: ['Marking Degraded due to: unexpected on-disk state validating against rendered-master-5d1c: expected target osImageURL "registry.example.com/os@sha256:5d1c", have "registry.example.com/os@sha256:77aa"']
    nearMisses: ['I0303 10:15:00.000000    3000 daemon.go:1500] Validated on-disk state']

  - id: os-update/files-differ
    generic: true
    docs: https://github.com/openshift/machine-config-operator/blob/main/docs/MachineConfigDaemon.md
    match: { any: [unexpected on-disk state validating against, content mismatch for file, mode mismatch for file] }
    capture: ['mismatch for file:? "?(?<file>/[^\s":;]{1,200})']
    until: [Validated on-disk state]
    explains: [operator]
    title: '{file|A managed file} on the host differs from its machine config'
    explanation: The machine config daemon checks every file that it manages, and marks the node degraded when one was changed by something else. The machine-config operator then never finishes.
    nextSteps:
      - See the difference in `oc -n openshift-machine-config-operator logs -l k8s-app=machine-config-daemon -c machine-config-daemon`.
      - Restore the file and make such changes with a MachineConfig. `sudo touch /run/machine-config-daemon-force` on the host makes the daemon rewrite its files and reboot.
    examples: ['Marking Degraded due to: unexpected on-disk state validating against rendered-master-5d1c: content mismatch for file "/etc/chrony.conf"']
    nearMisses: ['I0303 10:15:00.000000    3000 daemon.go:1490] Validating against current config rendered-master-5d1c']

  - id: os-update/rendered-config-differs
    transient: true
    docs: https://github.com/openshift/machine-config-operator/blob/main/docs/MachineConfigDaemon.md
    match:
      - { any: [for this node do not match, does not match in-cluster MC] }
      - { any: ['"rendered-master-', '"rendered-worker-'], pattern: '"rendered-(?:master|worker)-\w{1,64}" not found' }
    capture: ['(?<config>rendered-(?:master|worker)-\w{1,64})']
    explains: [operator]
    title: The hosts booted with {config|a machine config} that the cluster does not produce
    explanation: The bootstrap host and the running cluster each render the machine config, and the results must be identical. An input differed, such as the proxy, mirrors, pull secret or cloud config, so the control-plane pool stays degraded.
    nextSteps:
      - On a control-plane host, read `sudo cat /etc/machine-config-daemon/bootstrapconfigdiff`, or compare /etc/mcs-machine-config-content.json with the output of `oc get machineconfig <rendered-name> -o json`.
      - Do not change those inputs, or edit the Ignition files, until the install has finished. Undo the change, or install again without it.
    examples:
      - 'Marking Degraded due to: bootstrap generated MC rendered-master-5d1c and in-cluster generated MC rendered-master-77aa for this node do not match.'
      - 'Node master-0 is reporting: "machineconfig.machineconfiguration.openshift.io \"rendered-master-5d1c\" not found"'
    nearMisses: ['Generated machineconfig "rendered-master-5d1c" from 7 configs']

  - id: os-update/node-degraded
    kind: symptom
    transient: true
    match: { any: ['Marking Degraded due to', 'Marking Unreconcilable due to', "can't reconcile config", refusing to modify FIPS on a running cluster] }
    capture: ['due to: (?<detail>.{1,200})']
    until: [Validated on-disk state, 'Completing pending config']
    title: The machine config daemon cannot bring a host to its config
    explanation: It reported "{detail|a change that it cannot apply}". The host's pool stays degraded, and the machine-config operator with it.
    nextSteps:
      - Run `oc describe machineconfigpool`, and read the daemon's log for the node that it names.
    examples: ["E0303 10:15:00.000000    3000 writer.go:200] Marking Unreconcilable due to: can't reconcile config rendered-master-5d1c with rendered-master-77aa: ignition disks section contains changes"]
    nearMisses: ['I0303 10:15:00.000000    3000 daemon.go:1600] In desired config rendered-master-5d1c']

  - id: os-update/wrong-architecture
    match:
      - { any: [exec format error], none: [openshift-install, terraform, cluster-api, modprobe, insmod] }
      - { any: [does not match host arch] }
    explains: [control-plane, os-update/unit-failed]
    title: The release's programs do not run on this host's CPU type
    explanation: The host tried to run an image made for another architecture, so nothing from it can start. An empty file left by an interrupted pull gives the same error.
    nextSteps:
      - Compare `uname -m` on the host with the release architecture in `openshift-install version`. Use the installer, release and mirror for the hosts' architecture.
    examples:
      - 'bootkube.sh[2210]: exec container process `/usr/bin/cluster-version-operator`: Exec format error'
      - 'release-image-download.sh[1800]: ERROR: release image arch arm64 does not match host arch amd64'
    nearMisses: ['bash: ./openshift-install: cannot execute binary file: Exec format error']

  - id: os-update/boot-image-mismatch
    match:
      - { any: ["version `GLIBC_"], all: [not found, [machine-config, bootkube, kubelet, hyperkube, crio]] }
      - { any: ['/usr/bin/hyperkube: No such file', '/usr/bin/kubelet: No such file', '/usr/bin/crio: No such file', 'hyperkube: command not found', 'crio: command not found'] }
      - { any: [Unit crio.service not found, Unit kubelet.service not found] }
    explains: [control-plane, os-update/unit-failed]
    title: The host's operating system does not suit the release
    explanation: A program or library that the release counts on is missing from the running system. The host was booted from an image of another release, or its switch to the release's system has not happened.
    nextSteps:
      - On the host, run `rpm-ostree status` and `systemctl --failed`. If the first-boot update failed, read its journal.
      - Otherwise, install the host again from the image that `openshift-install coreos print-stream-json` names.
    examples:
      - "sh[2000]: /run/bin/machine-config-daemon: /lib64/libc.so.6: version `GLIBC_2.34' not found"
      - 'systemd[2100]: kubelet.service: Failed at step EXEC spawning /usr/bin/hyperkube: No such file or directory'
      - 'Failed to start crio.service: Unit crio.service not found.'
    nearMisses: ["./oc: /lib64/libc.so.6: version `GLIBC_2.34' not found"]
