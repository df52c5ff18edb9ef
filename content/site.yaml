# The starter site. It needs no download; upstream.yaml makes the full one, with the same topics.
title: Kubernetes and etcd digest
description: About 150 changes of Kubernetes and etcd by version and by topic, as a sample of what Almanac builds.
notice: This is a digest in our own words. It leaves out most changes and many releases, so plan an upgrade from the projects' own notes.

projects:
  - name: kubernetes
    title: Kubernetes
    description: Some changes of each minor release from v1.17 to v1.36, and of the patches of 1.24 to 1.27.
    repository: https://github.com/kubernetes/kubernetes
    dates: kubernetes-dates.yaml
    programs: [kube*]
  - name: etcd
    description: Some changes of the 3.4 and 3.5 patches of 2022 and 2023.
    repository: https://github.com/etcd-io/etcd
  - name: go
    title: Go
    description: The versions of the language, as its specification lists them.
  - name: snapshotter
    title: Snapshotter
    description: An example operator, which shows what changes in an API from release to release.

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

sources:
  - {path: digest/kubernetes, project: kubernetes}
  - {path: digest/etcd, project: etcd, ignore: missing-release}
  - path: $GOROOT/doc/go_spec.html
    origin: https://go.dev/ref/spec
    licence: BSD-3-Clause
    optional: true
  - {path: reference/CHANGELOG.md, project: snapshotter, ignore: git}
  - {path: "reference/api/{version}", project: snapshotter, licence: Apache-2.0}
  - {path: guides, kind: guide}
