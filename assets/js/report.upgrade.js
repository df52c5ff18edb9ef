// The set operations of the upgrade report. internal/upgrade does the same for the command, and a browser test compares them.
(() => {
  const { upgrade } = window.almanac;

  /**
   * The releases that one contains, itself too, oldest first.
   * @param {Upgrade.Project} project
   * @param {Upgrade.Release | undefined} release
   */
  function history({ byVersion }, release) {
    const chain = [];
    for (; release; release = byVersion.get(release.parent ?? "")) chain.push(release);
    return new Set(chain.reverse());
  }

  /**
   * Cuts a chain of releases into versions, each led up to by its pre-releases.
   * @param {Upgrade.Release[]} releases
   */
  function steps(releases) {
    /** @type {Upgrade.Release[][]} */
    const all = [];
    for (const release of releases) {
      if (release.joinsParent && all.length > 0) all[all.length - 1].push(release);
      else all.push([release]);
    }
    return all;
  }

  /**
   * Each change in a chain of releases once: under the first version that has it, and there the last release.
   * @param {Upgrade.Release[]} releases
   * @param {Map<string, Upgrade.Line>} lines
   */
  function listings(releases, lines) {
    const preferred = steps(releases).flatMap((step) => step.reverse());
    const ranks = new Map(preferred.map((release, rank) => [release, rank]));
    /** @type {Map<string, {note: Upgrade.Note, rank: number}>} */
    const picked = new Map();
    for (const url of new Set(releases.map((release) => release.data))) {
      for (const note of lines.get(url)?.notes ?? []) {
        const rank = note.releases.reduce((best, release) => Math.min(best, ranks.get(release) ?? best), Infinity);
        if (preferred[rank]?.data === url) picked.set(note.id, { note, rank });
      }
    }
    return [...picked.values()]
      .sort((a, b) => a.rank - b.rank)
      .map(({ note, rank }) => ({ note, release: preferred[rank] }));
  }

  /** Whether the dates prove that a came out after b. @param {Upgrade.Release} a @param {Upgrade.Release} b */
  const later = (a, b) => a.date.slice(0, b.date.length) > b.date.slice(0, a.date.length);

  /**
   * @param {Upgrade.Dependency[]} left
   * @param {Upgrade.Dependency[]} gained
   */
  function netDependencies(left, gained) {
    const had = new Map(left.map(([module, , now]) => [module, now]));
    /** @type {Map<string, Upgrade.Dependency>} */
    const net = new Map();
    for (const [module, old, now] of gained)
      net.set(module, [module, net.get(module)?.[1] ?? had.get(module) ?? old, now]);
    return [...net.values()].filter(([, old, now]) => old !== now).sort(([a], [b]) => (a < b ? -1 : 1));
  }

  upgrade.report = async (project, from, to) => {
    const [had, wanted] = [history(project, from), history(project, to)];
    const gained = [...wanted].filter((release) => !had.has(release));
    const left = [...had].filter((release) => !wanted.has(release));
    const urls = [...new Set([...left, from, ...gained].map((release) => release.data))];
    const loaded = await Promise.all(urls.map((url) => upgrade.loadLine(project, url)));
    const lines = new Map(urls.map((url, i) => [url, loaded[i]]));

    /** @type {Upgrade.Item[]} */
    const items = listings(gained, lines).map(({ note, release }) => {
      const hadSince = note.releases.find((listed) => had.has(listed));
      return { note, release, hadSince, section: hadSince ? "already" : note.section };
    });
    /**
     * Adds a note unless a release up to the target lists it.
     * @param {{note: Upgrade.Note, release: Upgrade.Release}} listing
     * @param {[proven: string, possible: string, unlikely: string]} sections by how well the target is known to lack it
     */
    const addLacking = ({ note, release }, [proven, possible, unlikely]) => {
      if (note.releases.some((listed) => wanted.has(listed))) return;
      const listed = note.releases.find(({ order }) => order > to.order);
      const again = project.byVersion.get(listed?.final ?? "") ?? listed;
      const isOlder = later(to, release);
      const isProven = again && (again.line === to.line || !isOlder);
      items.push({ note, release, again, section: isProven ? proven : !again && isOlder ? unlikely : possible });
    };
    for (const listing of listings(left, lines).sort((a, b) => +b.note.isSecurity - +a.note.isSecurity)) {
      if (listing.note.canBeLost) addLacking(listing, ["lost", "may-lose", "unconfirmed"]);
    }
    const offPath = project.releases.filter(
      (release) => lines.has(release.data) && !had.has(release) && !wanted.has(release),
    );
    for (const listing of listings(
      offPath.filter(({ order }) => order > from.order),
      lines,
    )) {
      const { isSecurity, releases } = listing.note;
      if (isSecurity && !releases.some((listed) => had.has(listed)))
        addLacking(listing, ["security-later", "security-later", "security-skipped"]);
    }
    for (const { section, first, last, note } of lines.get(to.data)?.notices ?? []) {
      if (first && first.order <= to.order && to.order <= (last ?? to).order)
        items.push({ note, release: note.release, section });
    }

    /** @param {Upgrade.Release[]} releases */
    const dependencies = (releases) =>
      releases.flatMap(({ data, version }) => lines.get(data)?.dependencies.get(version) ?? []);
    const ends = [...new Set([from, ...gained].map(({ line }) => line))].filter(
      (line) => project.branched || line === to.line,
    );
    return {
      ...{ project, from, to, items },
      path: steps(gained).map((step) => step[step.length - 1]),
      passesPrereleases: steps(gained).length < gained.length,
      dependencies: netDependencies(dependencies(left), dependencies(gained)),
      companions: (from.adopted ?? []).flatMap((old) =>
        (to.adopted ?? [])
          .filter((now) => now.project === old.project && now.version !== old.version)
          .map((now) => /** @type {[Upgrade.Adoption, Upgrade.Adoption]} */ ([old, now])),
      ),
      gaps: [
        ...left.map((release) => release.missingBefore),
        ...gained.flatMap((release) => [release.missingBefore, release.missingWithin]),
        ...ends.map((line) => project.lineEnds[line]),
      ].flatMap((sentence) => sentence ?? []),
    };
  };
})();
