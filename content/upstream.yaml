# The full site, from the projects' own files. "almanac fetch" downloads them into
# upstream/, which git ignores. Whatever else lies in those folders is read too.
title: Kubernetes and etcd release notes
description: The release notes of Kubernetes and etcd by version and by topic, with the reference material that they point at.

projects:
  - name: kubernetes
    title: Kubernetes
    description: Runs containerised workloads across a cluster of machines.
    repository: https://github.com/kubernetes/kubernetes
    dates: kubernetes-dates.yaml
    programs: [kube*]
    one_line_at_a_time: true
    api:
      # By the notes of 1.16, which stopped serving these. They are described until 1.17.
      - {api_version: apps/v1beta1, removed: v1.16.0}
      - {api_version: apps/v1beta2, removed: v1.16.0}
      - {api_version: extensions/v1beta1, kinds: [DaemonSet, Deployment, DeploymentRollback, NetworkPolicy, PodSecurityPolicy, ReplicaSet, Scale], removed: v1.16.0}
      # It is described until 1.21, but the notes of 1.22 say that it is still accepted.
      - {api_version: policy/v1beta1, kinds: Eviction, ignore: true}
  - name: etcd
    description: The replicated key-value store in which Kubernetes keeps its state.
    repository: https://github.com/etcd-io/etcd
    one_line_at_a_time: true
    sections: {Issues with release: known-issues}
  - name: gateway-api
    title: Gateway API
    description: The resources with which Kubernetes routes traffic into and within a cluster.
    repository: https://github.com/kubernetes-sigs/gateway-api
  - name: go
    title: Go
    description: The versions of the language, as its specification lists them.

links:
  - to: etcd
    from: kubernetes
    topic: etcd
    apart:
      - title: Client library
        words: [client, clientv3, godep, vendored]
        modules: [go.etcd.io/etcd/client/v3]
  - to: go
    names: [Go, Golang]
    by_line: true

# A file belongs to the first source that reaches it, so single files come before their folders.
sources:
  # The release team's JSON has kinds and areas that the Markdown loses.
  - path: upstream/kubernetes/release-notes-1.29.0.json
    project: kubernetes
    origin: https://github.com/kubernetes/sig-release/blob/master/releases/release-1.29/release-notes/release-notes-draft.json
    licence: Apache-2.0
    optional: true
    urls: https://raw.githubusercontent.com/kubernetes/sig-release/master/releases/release-1.29/release-notes/release-notes-draft.json
  - path: upstream/kubernetes/release-notes-1.30.0.json
    project: kubernetes
    origin: https://github.com/kubernetes/sig-release/blob/master/releases/release-1.30/release-notes/release-notes-draft.json
    licence: Apache-2.0
    optional: true
    urls: https://raw.githubusercontent.com/kubernetes/sig-release/master/releases/release-1.30/release-notes/release-notes-draft.json
  - path: upstream/kubernetes
    project: kubernetes
    origin: https://github.com/kubernetes/kubernetes/blob/master/CHANGELOG/
    licence: Apache-2.0
    optional: true
    ignore: [duplicate-note, missing-release] # true of upstream's files, and not ours to mend
    urls:
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.2.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.3.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.4.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.5.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.6.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.7.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.8.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.9.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.10.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.11.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.12.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.13.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.14.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.15.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.16.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.17.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.18.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.19.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.20.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.21.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.22.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.23.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.24.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.25.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.26.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.27.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.28.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.29.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.30.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.31.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.32.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.33.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.34.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.35.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.36.md
      - https://raw.githubusercontent.com/kubernetes/kubernetes/master/CHANGELOG/CHANGELOG-1.37.md

  # Dates for the releases that kubernetes-dates.yaml lacks. If a newer release is out, the build and the project's page say so.
  - path: upstream/kubernetes-releases.json
    kind: release-dates
    project: kubernetes
    optional: true
    ignore: missing-source
    urls: https://api.github.com/repos/kubernetes/kubernetes/releases?per_page=100

  - path: upstream/kubernetes-support.json
    kind: endoflife
    project: kubernetes
    optional: true
    ignore: missing-source
    urls: https://endoflife.date/api/v1/products/kubernetes
  - path: upstream/etcd-support.json
    kind: endoflife
    project: etcd
    optional: true
    ignore: missing-source
    urls: https://endoflife.date/api/v1/products/etcd

  - path: upstream/etcd
    project: etcd
    origin: https://github.com/etcd-io/etcd/blob/main/CHANGELOG/
    licence: Apache-2.0
    optional: true
    ignore: duplicate-note
    urls:
      - https://raw.githubusercontent.com/etcd-io/etcd/main/CHANGELOG/CHANGELOG-2.3.md
      - https://raw.githubusercontent.com/etcd-io/etcd/main/CHANGELOG/CHANGELOG-3.0.md
      - https://raw.githubusercontent.com/etcd-io/etcd/main/CHANGELOG/CHANGELOG-3.1.md
      - https://raw.githubusercontent.com/etcd-io/etcd/main/CHANGELOG/CHANGELOG-3.2.md
      - https://raw.githubusercontent.com/etcd-io/etcd/main/CHANGELOG/CHANGELOG-3.3.md
      - https://raw.githubusercontent.com/etcd-io/etcd/main/CHANGELOG/CHANGELOG-3.4.md
      - https://raw.githubusercontent.com/etcd-io/etcd/main/CHANGELOG/CHANGELOG-3.5.md
      - https://raw.githubusercontent.com/etcd-io/etcd/main/CHANGELOG/CHANGELOG-3.6.md
      - https://raw.githubusercontent.com/etcd-io/etcd/main/CHANGELOG/CHANGELOG-3.7.md
      - https://raw.githubusercontent.com/etcd-io/etcd/main/CHANGELOG/CHANGELOG-3.8.md
      - https://raw.githubusercontent.com/etcd-io/etcd/main/CHANGELOG/CHANGELOG-4.0.md

  # Each file may be the whole Swagger description, or only its definitions.
  - path: upstream/api/kubernetes/{version}/definitions.json
    project: kubernetes
    title: Kubernetes resources
    origin: https://github.com/kubernetes/kubernetes/blob/{version}/api/openapi-spec/swagger.json
    licence: Apache-2.0
    optional: true
    urls: https://raw.githubusercontent.com/kubernetes/kubernetes/{version}/api/openapi-spec/swagger.json
    versions: [v1.14.0, v1.15.0, v1.16.0, v1.17.0, v1.18.0, v1.19.0, v1.20.0, v1.21.0, v1.22.0, v1.23.0, v1.24.0, v1.25.0,
      v1.26.0, v1.27.0, v1.28.0, v1.29.0, v1.30.0, v1.31.0, v1.32.0, v1.33.0, v1.34.0, v1.35.0, v1.36.0]

  - path: upstream/gateway-api/notes
    kind: changelog
    project: gateway-api
    origin: https://github.com/kubernetes-sigs/gateway-api/blob/main/CHANGELOG/
    licence: Apache-2.0
    optional: true
    ignore: [duplicate-note, duplicate-release, missing-release]
    urls:
      - https://raw.githubusercontent.com/kubernetes-sigs/gateway-api/main/CHANGELOG/0.x-CHANGELOG.md
      - https://raw.githubusercontent.com/kubernetes-sigs/gateway-api/main/CHANGELOG/1.0-CHANGELOG.md
      - https://raw.githubusercontent.com/kubernetes-sigs/gateway-api/main/CHANGELOG/1.1-CHANGELOG.md
      - https://raw.githubusercontent.com/kubernetes-sigs/gateway-api/main/CHANGELOG/1.2-CHANGELOG.md
      - https://raw.githubusercontent.com/kubernetes-sigs/gateway-api/main/CHANGELOG/1.3-CHANGELOG.md
      - https://raw.githubusercontent.com/kubernetes-sigs/gateway-api/main/CHANGELOG/1.4-CHANGELOG.md
      - https://raw.githubusercontent.com/kubernetes-sigs/gateway-api/main/CHANGELOG/1.5-CHANGELOG.md
  - path: upstream/gateway-api/crd/{version}
    project: gateway-api
    title: Gateway API (experimental channel)
    licence: Apache-2.0
    optional: true
    exclude: "*_vap_*" # an admission policy
    urls: https://github.com/kubernetes-sigs/gateway-api/releases/download/{version}/experimental-install.yaml
    versions: [v0.5.0, v0.6.0, v0.7.0, v0.8.0, v1.0.0, v1.1.0, v1.2.0, v1.3.0, v1.4.0, v1.5.0]

  - path: upstream/go/go_spec.html
    origin: https://go.dev/ref/spec
    licence: BSD-3-Clause
    optional: true
    urls: https://raw.githubusercontent.com/golang/go/master/doc/go_spec.html

  - path: upstream/proto/kubernetes/generated.proto
    project: kubernetes
    title: Kubernetes API
    ignore: missing-source
    origin: https://github.com/kubernetes/api/blob/master/core/v1/generated.proto
    licence: Apache-2.0
    optional: true
    urls: https://raw.githubusercontent.com/kubernetes/api/master/core/v1/generated.proto
  - path: upstream/proto/etcd/rpc.proto
    project: etcd
    title: etcd API
    origin: https://github.com/etcd-io/etcd/blob/main/api/etcdserverpb/rpc.proto
    licence: Apache-2.0
    optional: true
    urls: https://raw.githubusercontent.com/etcd-io/etcd/main/api/etcdserverpb/rpc.proto
  - path: upstream/proto/etcd/kv.proto
    project: etcd
    title: etcd API
    origin: https://github.com/etcd-io/etcd/blob/main/api/mvccpb/kv.proto
    licence: Apache-2.0
    optional: true
    urls: https://raw.githubusercontent.com/etcd-io/etcd/main/api/mvccpb/kv.proto
  - path: upstream/proto/etcd/auth.proto
    project: etcd
    title: etcd API
    origin: https://github.com/etcd-io/etcd/blob/main/api/authpb/auth.proto
    licence: Apache-2.0
    optional: true
    urls: https://raw.githubusercontent.com/etcd-io/etcd/main/api/authpb/auth.proto

  - path: upstream/crd/istio.yaml
    title: Istio resources
    origin: https://github.com/istio/api/blob/master/kubernetes/customresourcedefinitions.gen.yaml
    licence: Apache-2.0
    optional: true
    urls: https://raw.githubusercontent.com/istio/api/master/kubernetes/customresourcedefinitions.gen.yaml

  - path: upstream/unicode/IdnaMappingTable.txt
    origin: https://www.unicode.org/Public/idna/15.0.0/IdnaMappingTable.txt
    licence: Unicode terms of use
    optional: true
    urls: https://www.unicode.org/Public/idna/15.0.0/IdnaMappingTable.txt

  # For files of your own choice.
  - {path: upstream/go, optional: true, ignore: missing-source}
  - {path: upstream/proto, optional: true, ignore: missing-source}
  - {path: upstream/crd, optional: true, ignore: missing-source}
  - {path: upstream/unicode, optional: true, ignore: missing-source}
