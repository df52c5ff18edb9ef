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
    for (; release; release = release.parent ? byVersion.get(release.parent) : undefined) chain.push(release);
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

  /**
   * The facts that hold for an upgrade today.
   * @param {Upgrade.Fact[]} all
   * @param {Upgrade.Release} from
   * @param {Upgrade.Release} to
   */
  function selectFacts(all, from, to) {
    const today = new Date().toISOString().slice(0, 10);
    const seen = new Set();
    const facts = all.filter(({ section, label, text, starts, targets, days }) => {
      const key = [section, label, text].join("\n");
      const holds =
        starts[0] <= from.order && from.order < starts[1] && targets[0] <= to.order && to.order < targets[1];
      return holds && days[0] <= today && (!days[1] || today < days[1]) && !seen.has(key) && seen.add(key);
    });
    const open = new Set(facts.flatMap(({ section, label }) => (section === "vulnerable" ? label : [])));
    return facts.filter(({ section, label }) => section !== "no-longer-vulnerable" || !open.has(label));
  }

  /**
   * @param {Upgrade.Heading | undefined} heading
   * @param {Upgrade.Note} note
   * @param {Upgrade.Release} [related]
   * @returns {Upgrade.Remark[]}
   */
  function remarksOn(heading, note, related) {
    const { key = "", relation, unrelated } = heading ?? {};
    const remarks = note.remarks.filter(
      ({ notIn, onlyIn }) => !(notIn && key.startsWith(notIn)) && (!onlyIn || onlyIn === key),
    );
    if (relation && related)
      remarks.push({ text: upgrade.fill(relation, related.mention ?? related.name), tone: "info", url: related.url });
    else if (unrelated) remarks.push({ text: unrelated, tone: "warning" });
    return remarks;
  }

  upgrade.report = async (project, from, to) => {
    const [had, wanted] = [history(project, from), history(project, to)];
    const gained = [...wanted].filter((release) => !had.has(release));
    const left = [...had].filter((release) => !wanted.has(release));
    const between = project.releases.slice(from.order, to.order + 1);
    const filesOf = (/** @type {Upgrade.Release[]} */ releases) => [...new Set(releases.map(({ data }) => data))];
    const urls = filesOf([...left, ...gained, ...between]);
    const loaded = await Promise.all(urls.map((url) => upgrade.loadLine(project, url)));
    const lines = new Map(urls.map((url, i) => [url, loaded[i]]));
    const headings = new Map(project.headings.map((heading) => [heading.key, heading]));

    /** @type {Upgrade.Item[]} */
    const items = [];
    /** @param {string} section @param {{note: Upgrade.Note, release: Upgrade.Release}} listing @param {Upgrade.Release} [related] */
    const add = (section, { note, release }, related, isNew = false) =>
      items.push({ note, release, section, isNew, remarks: remarksOn(headings.get(section), note, related) });

    for (const listing of listings(gained, lines)) {
      const hadSince = listing.note.releases.find((listed) => had.has(listed));
      const revertedIn = listing.note.revertedIn.find((listed) => wanted.has(listed));
      if (hadSince) add("already", listing, hadSince);
      else add(revertedIn ? "reverted" : listing.note.section, listing, revertedIn, true);
    }
    /**
     * Adds a note unless a release up to the target lists it.
     * @param {{note: Upgrade.Note, release: Upgrade.Release}} listing
     * @param {Upgrade.Absence} absence
     */
    const addLacking = (listing, { proven, possible, unlikely }) => {
      const { note, release } = listing;
      if (note.releases.some((listed) => wanted.has(listed))) return;
      const listed = note.releases.find(({ order }) => order > to.order);
      const again = listed?.final ? project.byVersion.get(listed.final) : listed;
      const isOlder = later(to, release);
      const isProven = again && (again.line === to.line || !isOlder);
      add(isProven ? proven : !again && isOlder ? unlikely : possible, listing, again);
    };
    for (const listing of listings(left, lines).sort((a, b) => +!!b.note.isSecurity - +!!a.note.isSecurity)) {
      if (listing.note.loss) addLacking(listing, project.absences[listing.note.loss]);
    }
    const passed = new Set([from, ...gained].map(({ line }) => line));
    const offPath = project.releases
      .slice(from.order + 1)
      .filter((release) => passed.has(release.line) && !wanted.has(release));
    for (const listing of listings(offPath, lines)) {
      const { isSecurity, releases } = listing.note;
      if (isSecurity && !releases.some((listed) => had.has(listed))) addLacking(listing, project.absences.passed);
    }
    for (const { section, first, last, ...listing } of lines.get(to.data)?.notices ?? []) {
      if (first && first.order <= to.order && to.order <= (last ?? to).order) add(section, listing);
    }

    /** @param {Upgrade.Release[]} releases */
    const dependencies = (releases) =>
      releases.flatMap(({ data, version }) => lines.get(data)?.dependencies.get(version) ?? []);
    const ends = [...passed].filter((line) => project.branched || line === to.line);
    return {
      ...{ project, from, to, items },
      path: steps(gained).map((step) => step[step.length - 1]),
      summedUp: steps(gained).flatMap((step) => step.slice(1).slice(-1)),
      facts: selectFacts(
        filesOf(between).flatMap((url) => lines.get(url)?.facts ?? []),
        from,
        to,
      ),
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
