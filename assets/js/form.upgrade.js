// Keeps the upgrade page's address, form and report in step.
(() => {
  const { upgrade, element } = window.almanac;

  /** @param {string} id */
  const byID = (id) => /** @type {HTMLElement} */ (document.getElementById(`upgrade-${id}`));
  const form = /** @type {HTMLFormElement} */ (byID("form"));
  const [projects, fromList, toList] = form.querySelectorAll("select");
  const [pasteBox] = form.querySelectorAll("textarea");
  const [output, status, facets] = [byID("report"), byID("status"), byID("facets")];

  let query = new URLSearchParams(location.search);
  let turn = 0;

  /** Why there is no report, with the ways on. */
  class Explanation extends Error {
    /** @param {string} message @param {[href: string, label: string][]} ways */
    constructor(message, ways = []) {
      super(message);
      this.ways = ways;
    }
  }

  /** For an address that names no project: the first that has one of its versions. */
  async function guessProject() {
    const named = [query.get("from"), query.get("to")].flatMap((name) => (name && name !== "latest" ? name : []));
    for (const option of named.length > 0 ? projects.options : []) {
      const project = await upgrade.loadProject(option.dataset.index ?? "");
      if (named.some((name) => upgrade.findRelease(project, name))) return option.value;
    }
    return projects.options[0].value;
  }

  async function chooseProject() {
    const name = query.get("project") ?? (await guessProject());
    const option = [...projects.options].find(({ value }) => value.toLowerCase() === name.toLowerCase());
    projects.selectedIndex = option?.index ?? -1;
    if (option) return upgrade.loadProject(option.dataset.index ?? "");
    throw new Explanation(
      `This site has no releases of “${name}” to compare. It has:`,
      [...projects.options].map(({ value, text }) => [`upgrade.html?${new URLSearchParams({ project: value })}`, text]),
    );
  }

  /** @param {Upgrade.Project} project */
  function listVersions(project) {
    for (const list of [fromList, toList]) {
      if (list.dataset.project === project.name) continue;
      list.dataset.project = project.name;
      list.replaceChildren();
      let group;
      for (const { name, line, status } of project.releases.toReversed()) {
        if (group?.label !== (line || "Next")) group = list.appendChild(element("optgroup", { label: line || "Next" }));
        const remark = line && (status === "unreleased" || status === "withdrawn") ? ` (${status})` : "";
        group.append(new Option(name + remark, name));
      }
    }
  }

  /**
   * The versions that the address names. One that it leaves out is never an unreleased one.
   * @param {Upgrade.Project} project
   */
  function chooseRange(project) {
    const out = project.releases.filter((release) => release.status !== "unreleased");
    const finals = out.filter((release) => release.status === "released");
    const [fromName, toName] = [query.get("from"), query.get("to")];
    let from = fromName ? upgrade.findRelease(project, fromName) : undefined;
    const latest = finals.at(-1) ?? out.at(-1);
    const to = toName
      ? upgrade.findRelease(project, toName, true)
      : from && latest && from.order > latest.order
        ? from
        : latest;
    if (to && !fromName) {
      const below = (/** @type {Upgrade.Release} */ release) => release.order < to.order;
      const lineBefore = toName ? undefined : finals.findLast((release) => below(release) && release.line !== to.line);
      from = lineBefore ?? finals.findLast(below) ?? out.findLast(below) ?? to;
    }
    [fromList.value, toList.value] = [from?.name ?? "", to?.name ?? ""];
    if (!from || !to) {
      const [end, name] = to ? ["from", fromName] : ["to", toName];
      throw new Explanation(
        `The sources have no ${project.title} “${name}”. Nearest known:`,
        upgrade.nearest(project, name ?? "").map(({ version }) => [addressWith({ [end]: version }), version]),
      );
    }
    if (to.order < from.order) {
      throw new Explanation(
        `${from.version} to ${to.version} is a downgrade, and release notes do not say whether one is safe. To see what you would give up, read`,
        [[addressWith({ from: to.version, to: from.version }), `${to.version} to ${from.version}`]],
      );
    }
    if (from === to)
      throw new Explanation(`Both versions are ${to.version}${to === latest ? ", the latest in the sources" : ""}.`);
    /** @type {[string | null, Upgrade.Release][]} */
    const ends = [
      [fromName, from],
      [toName, to],
    ];
    const readings = ends.flatMap(([name, release]) =>
      name && !upgrade.findExactly(project, name) ? `${name.trim().replace(" ", "+")} is read as ${release.name}.` : [],
    );
    return { from, to, readings };
  }

  /**
   * The groups that the address names, in any letter case, by value, slug or title.
   * @param {Upgrade.Project} project
   */
  function chooseGroups(project) {
    const chosen = upgrade.facets.map((facet) => {
      const values = query.getAll(facet).map((name) => {
        const group = project.groups[facet].find((names) =>
          names.some((own) => own.toLowerCase() === name.toLowerCase()),
        );
        if (group) return group[0];
        const without = new URLSearchParams(query);
        without.delete(facet, name);
        const title = window.almanac.facets.find((known) => known.name === facet)?.title;
        throw new Explanation(`The ${title} filter has no value “${name}”.`, [
          [`upgrade.html?${without}`, "See the report without it"],
        ]);
      });
      return /** @type {[string, string[]]} */ ([facet, [...new Set(values)]]);
    });
    for (const [facet, values] of chosen) {
      query.delete(facet);
      for (const value of values) query.append(facet, value);
    }
    return Object.fromEntries(chosen);
  }

  /** @param {Record<string, string>} changes */
  function addressWith(changes) {
    const changed = new URLSearchParams(query);
    for (const [name, value] of Object.entries(changes)) changed.set(name, value);
    return `upgrade.html?${changed}`;
  }

  /**
   * @param {Upgrade.Report} report
   * @param {Upgrade.Finding[]} findings
   * @param {string[]} readings
   */
  function show(report, findings, readings) {
    const filter = { groups: chooseGroups(report.project), names: upgrade.pastedNames(pasteBox.value) };
    const filtered = upgrade.applyFilter(report, filter);
    if (pasteBox.value.trim() && filter.names.length === 0)
      readings.push("The pasted text has no flag, feature gate or other name, so it filters nothing.");
    const { summary, element: view, unfilled } = upgrade.view(upgrade.outline(filtered), findings, readings);
    // A command line can hold secrets, so the address gets only flags and the names that notes have. A colon keeps a key a name.
    const shared = filter.names
      .filter((name) => name.startsWith("--") || filtered.filter?.named.includes(name))
      .map((name) => (/^-|[_A-Z]/.test(name) ? name : `${name}:`));
    query.delete("names");
    if (shared.length > 0) query.set("names", shared.join(" "));

    const focused = /** @type {HTMLButtonElement | null} */ (facets.querySelector(":focus"));
    facets.replaceChildren(...upgrade.facetChips(filtered, filter));
    [...facets.querySelectorAll("button")]
      .find(({ name, value }) => name === focused?.name && value === focused.value)
      ?.focus();
    output.replaceChildren(view);
    status.textContent = summary;
    return unfilled;
  }

  /** Waits for the next frame to be drawn. A tab in the background draws none. */
  const painted = () =>
    new Promise((done) => {
      requestAnimationFrame(() => setTimeout(done));
      setTimeout(done, 100);
    });

  /** @param {unknown} error */
  function explain(error) {
    const known = error instanceof Explanation;
    const message = known ? error.message : "The report's data could not be loaded. Check your connection, then";
    const ways = known ? error.ways : [[addressWith({}), "try again"]];
    const links = ways.flatMap(([href, label], i) => [i > 0 ? ", " : " ", element("a", { href }, label)]);
    output.replaceChildren(element("p", { class: "callout warning" }, message, ...links, ways.length > 0 ? "." : ""));
    facets.replaceChildren();
    status.textContent = output.textContent;
  }

  /** Makes the report that the query asks for. A slow one never replaces a later one. */
  async function update() {
    const own = ++turn;
    output.ariaBusy = "true";
    try {
      const project = await chooseProject();
      if (own !== turn) return;
      listVersions(project);
      const { from, to, readings } = chooseRange(project);
      const report = await upgrade.report(project, from, to);
      const findings = await upgrade.checkManifest(report, pasteBox.value);
      if (own !== turn) return;
      // With both versions in it, a shared address keeps its meaning when new releases come out.
      query.set("project", project.name);
      query.set("from", from.name);
      query.set("to", to.name);
      const unfilled = show(report, findings, readings);
      if (unfilled.length > 0) await painted();
      if (own !== turn) return;
      for (const fill of unfilled) fill();
    } catch (error) {
      if (own !== turn) return;
      explain(error);
    }
    history.replaceState(null, "", `?${query}${location.hash}`);
    output.ariaBusy = "false";
  }

  form.addEventListener("input", ({ target }) => {
    if (target === projects) {
      for (const name of ["from", "to", ...upgrade.facets]) query.delete(name);
    }
    if (target instanceof HTMLSelectElement) query.set(target.name, target.value);
    update();
  });

  facets.addEventListener("click", ({ target }) => {
    const chip = /** @type {Element} */ (target).closest("button");
    if (!chip) return;
    if (query.has(chip.name, chip.value)) query.delete(chip.name, chip.value);
    else query.append(chip.name, chip.value);
    update();
  });

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    pasteBox.value = "";
    for (const facet of upgrade.facets) query.delete(facet);
    update();
  });

  // Sections are made after the browser has looked for the address's anchor.
  function revealSection() {
    const section = location.hash && output.querySelector(`#${CSS.escape(location.hash.slice(1))}`);
    if (section instanceof HTMLDetailsElement) section.open = true;
    if (section) section.scrollIntoView();
  }
  addEventListener("hashchange", revealSection);

  function followAddress() {
    const before = query.get("names");
    query = new URLSearchParams(location.search);
    // The box may hold more than the address repeats.
    if (!pasteBox.value || query.get("names") !== before) pasteBox.value = query.get("names") ?? "";
    if (["names", ...upgrade.facets].some((name) => query.has(name))) byID("filter").setAttribute("open", "");
    update().then(revealSection);
  }

  // A jump to a section makes a history entry, which keeps the query of its time.
  addEventListener("popstate", () => `${new URLSearchParams(location.search)}` !== `${query}` && followAddress());
  followAddress();
})();
