apiVersion: v1
data:
  install-config: |
    apiVersion: v1
    baseDomain: example.com
    compute:
    - name: worker
      replicas: 0
    controlPlane:
      name: master
      replicas: 3
    metadata:
      name: lab
    networking:
      clusterNetwork:
      - cidr: 10.128.0.0/14
        hostPrefix: 23
      machineNetwork:
      - cidr: 192.0.2.0/24
      networkType: OVNKubernetes
      serviceNetwork:
      - 172.30.0.0/16
    platform:
      none: {}
    pullSecret: ""
kind: ConfigMap
metadata:
  name: cluster-config-v1
  namespace: kube-system
