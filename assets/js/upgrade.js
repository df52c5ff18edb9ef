// Loads the upgrade page's data and finds versions in it. The files *.upgrade.js add the other parts.
(() => {
  const { almanac } = window;
  const upgrade = /** @type {Upgrade.Parts} */ ({});
  almanac.upgrade = upgrade;

  // The bits of a note's marks, as in internal/upgrade/report/page_line.go.
  const [SECURITY, ONLY_IN_PRERELEASES, CAN_BE_LOST] = [1, 2, 4];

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
      for (const [order, release] of index.releases.entries()) release.order = order;
      return { ...index, byVersion: new Map(index.releases.map((release) => [release.version, release])) };
    });

  upgrade.loadLine = (project, url) =>
    load(url, (/** @type {Upgrade.LineFile} */ file) => ({
      notes: file.notes.flatMap((row) => decodeNote(project, row)),
      notices: file.notices.flatMap(([section, first, last, row]) =>
        decodeNote(project, row).map((note) => ({
          section,
          first: project.byVersion.get(first),
          last: project.byVersion.get(last),
          note,
        })),
      ),
      dependencies: new Map(file.dependencies),
    }));

  /**
   * After a redeploy, a line's file can name releases that the index lacks. They are passed over.
   * @param {Upgrade.Project} project
   * @param {Upgrade.Row} row
   * @returns {Upgrade.Note[]}
   */
  function decodeNote({ byVersion }, row) {
    const [id, version, anchor, section, title, html, marks, prs, versions, values, names] = row;
    const releases = versions.flatMap((listed) => byVersion.get(listed) ?? []).reverse();
    const release = byVersion.get(version) ?? releases[0];
    if (!release) return [];
    return [
      {
        ...{ id, section, title, html, prs, release, releases, names },
        groups: Object.fromEntries(upgrade.facets.map((facet, i) => [facet, values[i]])),
        url: `${release.url}#${anchor}`,
        isSecurity: (marks & SECURITY) !== 0,
        onlyInPrereleases: (marks & ONLY_IN_PRERELEASES) !== 0,
        canBeLost: (marks & CAN_BE_LOST) !== 0,
      },
    ];
  }

  /** "v1.2.0" and "1.2" have one spelling. @param {string} name */
  const spelling = (name) =>
    name
      .trim()
      .toLowerCase()
      .replace(/^(?:v|go)?(\d+(?:\.\d+)*?)(?:\.0)*(?![.\d])/, "$1");

  upgrade.findRelease = (project, name) =>
    name === "latest"
      ? project.releases.findLast((release) => release.status === "released")
      : (project.byVersion.get(name) ?? project.releases.find(({ version }) => spelling(version) === spelling(name)));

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
