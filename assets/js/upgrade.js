// Loads the upgrade page's data and finds versions in it. The files *.upgrade.js add the other parts.
(() => {
  const { almanac } = window;
  const upgrade = /** @type {Upgrade.Parts} */ ({});
  almanac.upgrade = upgrade;

  /** @type {Map<string, unknown>} */
  const arrived = new Map();
  /** @type {Map<string, unknown>} */
  const decoded = new Map();
  almanac.upgradeData = (url, data) => arrived.set(url, data);

  /**
   * @template File, Result
   * @param {string} url
   * @param {(file: File) => Result} decode
   */
  async function load(url, decode) {
    await almanac.load(url);
    if (!decoded.has(url)) decoded.set(url, decode(/** @type {File} */ (arrived.get(url))));
    return /** @type {Result} */ (decoded.get(url));
  }

  upgrade.loadProject = (url) =>
    load(url, (/** @type {Upgrade.Index} */ index) => {
      for (const [order, release] of index.releases.entries())
        Object.assign(release, { order, name: release.version || "Unreleased" });
      return { ...index, byVersion: new Map(index.releases.map((release) => [release.version, release])) };
    });

  upgrade.loadLine = (project, url) =>
    load(url, (/** @type {Upgrade.LineFile} */ file) => ({
      notes: file.notes.flatMap((row) => decodeNote(project, row)),
      notices: file.notices.flatMap(([section, first, last, version, row]) =>
        decodeNote(project, row).map((note) => ({
          ...{ section, note },
          first: project.byVersion.get(first),
          last: project.byVersion.get(last),
          release: project.byVersion.get(version) ?? note.release,
        })),
      ),
      facts: file.facts.map(([section, label, text, url, tone, starts, targets, days]) => ({
        ...{ section, label, text, url, tone, days },
        starts: decodeSpan(project, starts),
        targets: decodeSpan(project, targets),
      })),
      dependencies: new Map(file.dependencies),
    }));

  upgrade.loadKinds = (url) => load(url, (/** @type {Upgrade.KindsFile} */ file) => new Map(Object.entries(file)));

  /**
   * @param {Upgrade.Project} project
   * @param {Upgrade.SpanRow} span
   * @returns {[number, number]}
   */
  const decodeSpan = ({ byVersion }, [first, until]) => [
    first === null ? 0 : (byVersion.get(first)?.order ?? Infinity),
    until === null ? Infinity : (byVersion.get(until)?.order ?? Infinity),
  ];

  /**
   * After a redeploy, a line's file can name releases that the index lacks. They are passed over.
   * @param {Upgrade.Project} project
   * @param {Upgrade.Row} row
   * @returns {Upgrade.Note[]}
   */
  function decodeNote({ byVersion }, row) {
    const [id, version, anchor, section, html, prs, versions, values, extras] = row;
    const known = (/** @type {string[]} */ names) => names.flatMap((name) => byVersion.get(name) ?? []).reverse();
    const releases = known(versions);
    const release = byVersion.get(version) ?? releases[0];
    if (!release) return [];
    return [
      {
        ...{ title: "", remarks: [], ...extras, id, section, html, prs, release, releases },
        revertedIn: known(extras.revertedIn ?? []),
        groups: Object.fromEntries(upgrade.facets.map((facet, i) => [facet, values[i]])),
        url: `${release.url}#${anchor}`,
      },
    ];
  }

  /** "v1.2.0" and "1.2" have one spelling. @param {string} name */
  const spelling = (name) =>
    name
      .trim()
      .toLowerCase()
      .replace(/^(?:v|go)?(\d+(?:\.\d+)*?)(?:\.0)*(?![.\d])/, "$1");

  // As vendorBuild in internal/upgrade/choose.go. In an address, "+" arrives as a space.
  const VENDOR_BUILD = /^(v?\d+(?:\.\d+)+(?:[-.]?(?:alpha|beta|rc|pre|dev)[\w.]*)?)(?:[-+_~ ].*|\.x)?$/i;

  upgrade.findExactly = (project, name) =>
    name.toLowerCase() === "latest"
      ? project.releases.findLast((release) => release.status === "released")
      : project.releases.find((release) => spelling(release.name) === spelling(name));

  upgrade.findRelease = (project, name, isTarget) => {
    const line = project.releases.filter(({ line }) => `${line}.x` === name.trim().toLowerCase().replace(/^v/, ""));
    const finals = line.filter(({ status }) => status === "released");
    return (
      upgrade.findExactly(project, name) ??
      finals.at(isTarget ? -1 : 0) ??
      line.at(-1) ??
      upgrade.findExactly(project, VENDOR_BUILD.exec(name.trim())?.[1] ?? name)
    );
  };

  /** @param {string} name */
  const numbers = (name) => /\d+(\.\d+)*/.exec(name)?.[0].split(".").map(Number) ?? [Infinity];

  upgrade.nearest = (project, name) => {
    const wanted = numbers(name);
    const finals = project.releases.filter((release) => release.status === "released");
    const below = finals.findLastIndex(({ version }) => {
      const differences = numbers(version).map((number, i) => number - (wanted[i] ?? 0));
      return (differences.find(Boolean) ?? 0) <= 0;
    });
    return finals.length > 0 ? finals.slice(Math.max(below, 0), below + 2) : project.releases.slice(-1);
  };

  upgrade.address = (project, from, to) => `upgrade.html?${new URLSearchParams({ project, from, to })}`;
})();
