# Go programs print `what I tried: what that needed: what went wrong`. An activity is the start of such a chain
# and a fault is its end. A line has the first activity and the first fault here that it matches, so narrower
# entries come first. Rules combine the two with `while` and `fault`.
activities:
  - id: gather
    match:
      any: [failed to create SSH client, failed to connect to the bootstrap machine, gather debug logs,
        Failed to gather bootstrap logs, 'ssh: connect to host', 'ssh: handshake failed', 'ssh: Could not resolve']
      none: [libvirt]
    doing: gathering logs over SSH
    matters: This only keeps the logs from being gathered; it is not why the install failed.
    phase: gather
  - id: proxy
    match: { any: [proxyconnect] }
    doing: connecting to the proxy
    matters: Everything that leaves the cluster network goes through that proxy.
  - id: ignition
    match:
      any: ['GET error', 'GET result', ':22623', port 22623, failed to fetch config, failed to acquire config,
        'ignition[', 'ignition-fetch.service[', 'ignition-fetch-offline.service[', 'ignition-disks.service[',
        'ignition-mount.service[', 'ignition-files.service[']
    doing: fetching an Ignition config
    matters: A host cannot finish its first boot without that config, and retries for ever.
    nextSteps:
      - >-
        The host has no shell while it waits for its config. From another machine on its network, try `curl -kI
        {probeUrl|https://api-int.<cluster>.<base-domain>:22623/healthz}`.
  - id: pull
    match:
      any: [pulling image, pull image, unable to pull, 'docker://', pinging container registry, pinging docker registry,
        reading manifest, ErrImagePull, ImagePullBackOff, PullImage, trying to pull, unable to read image,
        copying system image, reading blob, parsing image configuration, initializing source, fetching blob,
        'ostree-unverified-registry', 'oc adm release', 'oc image extract', unable to connect to image repository,
        unable to retrieve source image, 'quay.io/', 'Mirrors also failed', '/v2/": ', '/v2/: ', '/manifests/sha256',
        '/blobs/sha256', '/v1/_ping', retrieve auth token, pull failed, writing blob, storing blob, bearer token,
        bear token]
    doing: pulling a container image
    matters: Every part of the cluster runs from the release's images, so nothing that needs this one can start.
    phase: release-image
    nextSteps:
      - >-
        On the affected host, retry the pull with `sudo podman pull --authfile {authfile} {image}`.{? On the bootstrap
        host, the pull secret is {bootstrapAuthfile} instead.}
  - id: route
    match:
      - { any: ['.apps.', canary route, RouteHealth, OAuthServerRouteEndpoint] }
      - any: ['https://oauth-openshift.', 'https://console-openshift-console.',
          'https://canary-openshift-ingress-canary.']
        none: [.svc]
    doing: reaching a route of the cluster
    matters: The authentication, console and ingress operators stay unavailable until their routes answer.
    phase: operators
  - id: webhook
    match: { any: [calling webhook, conversion webhook, admission webhook] }
    doing: calling an admission webhook
    matters: The API rejects the objects that the webhook checks until it answers.
  - id: etcd
    match: { any: [':2379', ':2380', etcd-endpoints, '_etcd-server', etcdctl, 'lookup etcd', 'dial etcd'] }
    doing: reaching etcd
    matters: The Kubernetes API keeps all its data in etcd and cannot serve without it.
  - id: api
    match:
      - { any: [':6443', port 6443, waiting for the Kubernetes API, waiting for Kubernetes API] }
      - { any: ['lookup api.', 'lookup api-int.'], none: [amazonaws.com, api.openshift.com, api.github.com] }
      - { any: ['://api.', '://api-int.'], all: [['/version', '/apis/', '/api/v1']], none: [api.openshift.com] }
    doing: calling the Kubernetes API
    matters: The hosts and the installer coordinate the whole install through that API.
    phase: api
  - id: service
    match: { any: ['172.30.', '.svc:', '.svc.cluster.local', '.svc on ', 'kubernetes.default', '[fd02::'] }
    doing: reaching a service inside the cluster
    matters: Operators reach the API and one another through the service network.
  - id: kubelet
    match: { any: [':10250'] }
    doing: reaching a node's kubelet
    matters: Logs and metrics of that node's pods cannot be read.
  - id: download
    match:
      any: [rhcos, fedora-coreos, image cache, cached image, cached base ISO, download, base iso]
    doing: downloading a boot image
    matters: The machines cannot be created without it.
    phase: infrastructure
  - id: cloud
    match:
      any: [amazonaws.com, googleapis.com, azure.com, microsoftonline, windows.net, cloud.ibm.com, aliyuncs, vcenter,
        vsphere, '/sdk', openstack, ovirt, libvirt, nutanix, ironic, redfish, ':5000/v3', ':13000', ':6385', ':5050',
        RequestError, terraform, provider client, Platform Credentials Check, Platform Provisioning Check,
        Platform Permissions Check]
      none: ['-infra/', '-infra"', Probe failed]
    doing: calling the cloud or hypervisor API
    matters: The cluster's machines and networks are created through that API.

faults:
  - id: disk-full
    match: { any: [no space left on device, disk quota exceeded, not enough space on the disk] }
    says: the disk is full
    means: A write failed because the file system has no room left.
  - id: not-yet-valid
    match:
      - { any: [certificate has expired or is not yet valid], all: [' is before '] }
      - { any: [certificate is not yet valid] }
    reached: certificate
    says: the certificate is not valid yet
    means: This host's clock is behind the time at which the certificate was issued.
  - id: expired
    match: { any: [certificate has expired, 'tls: expired certificate'] }
    reached: certificate
    says: the certificate has expired
    means: The certificate is outside its period of validity by this host's clock.
  - id: other-ca-key
    match:
      any: [while trying to verify candidate authority certificate, 'crypto/rsa: verification error',
        ECDSA verification failure]
    reached: certificate
    says: the certificate comes from another CA of the same name
    means: The client knows a CA of that name, but with another key.
  - id: untrusted
    match:
      any: [certificate signed by unknown authority, certificate is not trusted, unable to get local issuer certificate,
        self signed certificate in certificate chain, self-signed certificate in certificate chain,
        certificate verify failed, SSL certificate problem, certificate is not standards compliant,
        Certificate issuer is not recognized, Peer certificate cannot be authenticated]
    reached: certificate
    says: its certificate is not trusted
    means: The server's certificate was signed by a CA that the client does not know.
  - id: no-san
    match: { any: [relies on legacy Common Name, certificate is not valid for any names, contain any IP SANs] }
    reached: certificate
    says: its certificate lacks a subject alternative name
    means: Clients ignore the common name; the name or address must be among the subject alternative names.
  - id: wrong-name
    match: { any: ['x509: certificate is valid for'] }
    reached: certificate
    says: its certificate is for another name
    means: The name or address that was dialled is not in the certificate that answered.
  - id: not-tls
    match:
      any: [server gave HTTP response to HTTPS client, first record does not look like a TLS handshake,
        'tls: oversized record received']
    reached: handshake
    says: it does not speak TLS on that port
    means: The client started TLS, and the other side answered in plain text.
  - id: no-resolver
    match: { any: ['on [::1]:53', 'on 127.0.0.1:53'], pattern: 'connection refused|cannot assign requested address' }
    reached: name
    says: no DNS server is set up
    means: The query went to the host itself, which is what happens when resolv.conf names no server.
  - id: no-such-host
    match:
      any: [no such host, Name or service not known, Could not resolve host, "Couldn't resolve host",
        nodename nor servname provided, No address associated with hostname, ': NXDOMAIN']
    reached: name
    says: the name does not resolve
    means: The DNS server answered that the name does not exist.
  - id: resolver-failure
    match:
      any: [server misbehaving, Temporary failure in name resolution, lame referral, cannot unmarshal DNS message,
        no answer from DNS server]
    reached: name
    says: the DNS server fails to answer for it
    means: The DNS server refused the query or could not forward it.
  - id: resolver-silent
    match:
      - { any: [':53: read ', ':53: dial ', ':53: write ', ':53: i/o timeout'] }
      - { any: ['dial tcp: lookup '], pattern: 'lookup [\w.-]+: (?:i/o timeout|Try again|device or resource busy)' }
    reached: name
    says: the DNS server does not answer
    means: The query got no reply on port 53.
  - id: proxy-login
    match: { any: [Proxy Authentication Required, authenticationrequired] }
    reached: answer
    says: the proxy wants a login
    means: The proxy answered 407.
  - id: rate-limit
    match: { any: [toomanyrequests, too many requests] }
    reached: answer
    says: it is limiting the rate of requests
    means: The server answered 429.
  - id: unauthorized
    match:
      any: [unauthorized, authentication required, invalid username/password,
        requested access to the resource is denied, 'denied: access forbidden', no basic auth credentials,
        status code 401, 'status: 401', 'from registry 401', must be logged in to the server,
        asked for the client to provide credentials]
    reached: answer
    says: the credentials were rejected
    means: The server was reached and did not accept the credentials.
  - id: not-found
    match:
      any: [manifest unknown, name unknown, blob unknown, repository not found, was deleted or has expired,
        status code 404, '404 (Not Found)', 404 Not Found, 'StatusCode: 404', parsing HTTP 404 response,
        'from registry 404']
    reached: answer
    says: it does not have what was asked for
    means: The server was reached and answered that the object does not exist.
  - id: refused
    match: { any: [connection refused, was refused - did you specify, actively refused it] }
    reached: connection
    says: the connection is refused
    means: The address answered, but nothing listens on that port.
  - id: no-route
    match: { any: [no route to host, host is down, host is unreachable] }
    reached: connection
    says: there is no route to it
    means: No machine answers at that address, or a firewall rejects the connection.
  - id: unreachable
    match: { any: [network is unreachable] }
    reached: connection
    says: the network is unreachable
    means: This host has no route for that address, often because the default route or one IP family is missing.
  - id: handshake-timeout
    match: { any: [TLS handshake timeout] }
    reached: handshake
    says: the TLS handshake times out
    means: >-
      The connection opened and then stalled, which points at a slow link, an overloaded server, a load balancer with no
      live backend or an MTU mismatch.
  - id: timeout
    match:
      any: [i/o timeout, connection timed out, operation timed out, Client.Timeout exceeded,
        timeout awaiting response headers, request canceled while waiting for connection,
        did not properly respond after a period]
    reached: connection
    says: the connection times out
    means: Packets get no answer, as when a firewall drops them or the address belongs to no running machine.
  - id: reset
    match:
      any: [connection reset by peer, forcibly closed by the remote host, SSL_ERROR_SYSCALL, unexpected EOF,
        'http2: client connection lost']
    reached: handshake
    says: the connection is cut
    means: Something accepted the connection and then dropped it.
  - id: forbidden
    match:
      - { any: ['403 (Forbidden)', 403 Forbidden, status code 403, 'StatusCode: 403'] }
      - { any: [': Forbidden'], pattern: 'https?://\S+: Forbidden|server: Forbidden' }
    reached: answer
    says: the request is forbidden
    means: The server, or a proxy on the way, answered 403.
  - id: server-error
    match: { any: [Service Unavailable, Bad Gateway, Gateway Timeout, Gateway Time-out, Internal Server Error] }
    reached: answer
    says: it answers with a server error
    means: The server, or a proxy on the way, answered with a 5xx status.
  # Too short to search for: a clause that names this fault needs a fragment of its own.
  - id: eof
    match: { any: [': EOF'] }
    reached: handshake
    says: the connection is closed without an answer
    means: Something accepted the connection and closed it at once, as a load balancer does when it has no live backend.
  - id: deadline
    match: { any: [context deadline exceeded] }
    says: it does not answer in time
    means: The call was given up before any answer came.
