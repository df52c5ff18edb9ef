format: 1
title: Harbour release notes
description: What changed in each release of Harbour.
notice: Releases before 1.0 are not supported.
language: en
base_url: https://harbour.example/notes/
topics: topics
nav:
  - {title: Forum, url: "https://forum.example/"}
theme: {logo: logo.svg, accent: "#0f766e", css: [extra.css], folder: theme}
projects:
  - name: harbour
    title: Harbour
    description: Finds a berth for every ship.
    repository: https://github.com/example/harbour
    history: branched
    dates: dates.yaml
    date_order: dmy
    sections: {Mended: fix}
    join: [{prs: [31, 32]}]
    part: [{prs: [33, 34]}]
  - name: buoy
    release_heading: '^Build (?P<version>\S+)'
links:
  - to: buoy
    from: harbour
    names: [buoy]
    by_line: true
    topic: buoy
    apart: [{title: Client library, words: [client], modules: [example.org/buoy/client]}]
sources:
  - {path: upstream/harbour, project: harbour, licence: Apache-2.0, origin: "https://harbour.example/src/", urls: "https://harbour.example/src/CHANGELOG.md"}
  - {path: notes/buoy.md, project: buoy, kind: changelog}
  - {path: guides, kind: guide, title: Guides}
  - {path: api, title: API}
  - {path: later, optional: true, ignore: [missing-source]}
