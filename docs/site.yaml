# The manual is an Almanac site: "make manual" builds it.
title: Almanac
description: A static site generator for release notes and reference material.
projects:
  - name: almanac
    title: Almanac
sources:
  - {path: ., kind: guide, title: Manual}
  - {path: ../CHANGELOG.md, project: almanac, ignore: git}
