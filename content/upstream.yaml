title: Kubernetes and etcd release notes
projects:
  - name: kubernetes
    title: Kubernetes
    repository: https://github.com/kubernetes/kubernetes
  - name: etcd
    repository: https://github.com/etcd-io/etcd
sources:
  - {path: upstream/kubernetes, optional: true, origin: "https://github.com/kubernetes/kubernetes/blob/master/CHANGELOG/", licence: Apache-2.0}
  - {path: upstream/etcd, optional: true, origin: "https://github.com/etcd-io/etcd/blob/main/CHANGELOG/", licence: Apache-2.0}
  - {path: upstream/go, optional: true, origin: "https://go.dev/ref/spec", licence: BSD-3-Clause}
  - {path: upstream/crd, optional: true, licence: Apache-2.0}
  - {path: upstream/proto, optional: true, licence: Apache-2.0}
  - {path: upstream/unicode, optional: true}
