// Shows an upgrade report.
(() => {
  const { upgrade, element } = window.almanac;

  // An advisory or passage with more HTML than this folds under its title.
  const LONG = 600;

  /** @param {number} count */
  const number = (count) => count.toLocaleString("en");
  /** @param {string} href @param {string} text */
  const link = (href, text) => element("a", { href }, text);
  /** @param {string} tone @param {...(Node | string)} text */
  const badge = (tone, ...text) => element("span", { class: `badge ${tone}` }, ...text);
  /** @param {string} tone @param {...(Node | string)} text */
  const callout = (tone, ...text) => element("p", { class: `callout ${tone}` }, ...text);

  /** @param {Upgrade.Item} item */
  function remarks({ note, section, hadSince, again }) {
    const all = note.isSecurity && !section.startsWith("security") ? [badge("danger", "security")] : [];
    if (hadSince) {
      all.push(badge("success", "yours since ", link(hadSince.url, hadSince.version)));
    } else if (again) {
      const status = again.status === "unreleased" ? ", not yet released" : "";
      all.push(badge("info", "comes with ", link(again.url, again.version), status));
    } else if (section === "security-later") {
      all.push(badge("warning", "no version above the target lists it"));
    } else if (note.onlyInPrereleases) {
      all.push(badge("warning", "only pre-release notes list it"));
    }
    return all;
  }

  /** @param {Upgrade.Project} project @param {Upgrade.Item} item */
  function noteView({ prPrefix }, item) {
    const { note, release } = item;
    const text = element("div");
    text.innerHTML = note.html; // the build made it safe
    const folds = note.title && note.html.length > LONG && item.section !== "action";
    if (note.title && !folds) text.prepend(element("p", {}, element("strong", {}, note.title)));
    const body = folds ? element("details", {}, element("summary", {}, note.title), text) : text;
    const prs = note.prs.map((pr) => (prPrefix ? link(prPrefix + pr, `#${pr}`) : element("span", {}, `#${pr}`)));
    const meta = element("p", { class: "meta" }, link(note.url, release.version), ...prs, ...remarks(item));
    return element("li", { "data-change": note.id }, body, meta);
  }

  /** @param {Upgrade.Dependency[]} dependencies */
  function modulesView(dependencies) {
    const head = element("tr", {}, ...["Module", "From", "To"].map((title) => element("th", { scope: "col" }, title)));
    const rows = element("tbody");
    for (const [module, old, now] of dependencies) {
      rows.append(
        element("tr", {}, ...[module, old || "(added)", now || "(removed)"].map((cell) => element("td", {}, cell))),
      );
    }
    return element("table", {}, element("thead", {}, head), rows);
  }

  /**
   * @param {Upgrade.Filtered} report
   * @param {{heading: Upgrade.Heading, items: Upgrade.Item[], count: number}} section
   * @param {(() => void)[]} unfilled takes the work that can wait until the things to do are on the screen
   */
  function sectionView(report, { heading: { key, title, about, empty, tasks, folded }, items, count }, unfilled) {
    const heading = element("h2", {}, title, element("span", { class: "count" }, number(count)));
    const intro = count > 0 ? about : empty;
    const content = () => {
      const list = element("ul", { class: "notes" });
      for (const item of items) list.append(noteView(report.project, item));
      return [
        intro ? element("p", { class: "muted" }, intro) : "",
        key === "modules" ? modulesView(report.dependencies) : list,
      ];
    };
    if (!folded) {
      const section = element("section", { id: key }, heading);
      const fill = () => section.append(...content());
      if (tasks) fill();
      else unfilled.push(fill);
      return section;
    }
    const fold = element("details", { id: key, class: "fold" }, element("summary", {}, heading));
    fold.addEventListener("toggle", () => fold.append(...content()), { once: true });
    return fold;
  }

  /** @param {Upgrade.Filtered} report @param {[Upgrade.Adoption, Upgrade.Adoption]} move */
  function companionView({ from, to }, [old, now]) {
    const [low, high] = old.order < now.order ? [old, now] : [now, old];
    return callout(
      "info",
      `The notes name ${now.title} `,
      link(old.evidence, old.version),
      ` for ${from.version}, and `,
      link(now.evidence, now.version),
      ` for ${to.version}. `,
      link(upgrade.address(now.project, low.version, high.version), `See ${now.title}'s own report`),
      ".",
    );
  }

  /** @param {NonNullable<Upgrade.Filtered["filter"]>} filter */
  function filterView({ hidden, pasted, named }) {
    return callout(
      "info",
      `Notes that the filter leaves out: ${number(hidden)}. Some of them may still concern you. `,
      pasted ? `Pasted names found in this range: ${named.join(", ") || "none"}. ` : "",
      element("button", { type: "reset", form: "upgrade-form" }, "Show all"),
    );
  }

  /** @param {Upgrade.Filtered} report */
  function pathView({ project, from, path, passesPrereleases }) {
    const stops = element(
      "ol",
      { class: "upgrade-path", "aria-label": "Path" },
      element("li", {}, link(from.url, from.version)),
    );
    for (const release of path) stops.append(element("li", {}, link(release.url, release.version)));
    return [stops, passesPrereleases ? element("p", { class: "muted" }, project.prereleaseRemark) : ""];
  }

  /** The figures at the top: each counts some sections and leads to the first of them that has notes. */
  const figures = [
    { label: "marked for action", tone: "danger", keys: ["action"] },
    {
      label: "inferred removals and deprecations",
      tone: "warning",
      keys: ["inferred-removals", "inferred-deprecations"],
    },
    { label: "you would or may lose", tone: "danger", keys: ["lost", "may-lose"] },
    { label: "you already have", tone: "success", keys: ["already"] },
  ];

  /** @param {{heading: Upgrade.Heading, count: number}[]} sections */
  function figuresView(sections) {
    const tiles = figures.map(({ label, tone, keys }) => {
      const counted = sections.filter(({ heading, count }) => count > 0 && keys.includes(heading.key));
      const total = counted.reduce((sum, { count }) => sum + count, 0);
      const text = [element("strong", {}, number(total)), ` ${label}`];
      if (total === 0) return element("span", { class: "card" }, ...text);
      return element("a", { class: `card ${tone}`, href: `#${counted[0].heading.key}` }, ...text);
    });
    return element("div", { class: "upgrade-figures" }, ...tiles);
  }

  upgrade.view = (report) => {
    const { project, from, to, items } = report;
    const sections = project.headings
      .map((heading) => {
        const own = items.filter((item) => item.section === heading.key);
        return { heading, items: own, count: heading.key === "modules" ? report.dependencies.length : own.length };
      })
      .filter(({ heading, count }) => count > 0 || heading.empty);
    const fresh = items.filter(({ section, note }) => section === note.section).length;
    const summary = `${number(fresh)} new ${fresh === 1 ? "change" : "changes"} from ${project.title} ${from.version} to ${to.version}`;
    const contents = sections.map(({ heading, count }) =>
      element(
        "li",
        {},
        element("a", { href: `#${heading.key}` }, heading.title, element("span", { class: "count" }, number(count))),
      ),
    );
    const gaps = element("ul", { id: "upgrade-gaps" }, ...report.gaps.map((gap) => element("li", {}, gap)));
    /** @type {(() => void)[]} */
    const unfilled = [];
    const content = element(
      "div",
      { class: "content" },
      element("h2", {}, summary),
      ...pathView(report),
      to.caution ? callout("danger", to.caution) : "",
      report.filter ? filterView(report.filter) : "",
      figuresView(sections),
      element("div", { class: "callout upgrade-limits" }, element("p", {}, project.caveat), gaps),
      ...report.companions.map((move) => companionView(report, move)),
      ...sections.map((section) => sectionView(report, section, unfilled)),
    );
    const sidebar = element(
      "nav",
      { class: "sidebar", "aria-label": "Sections of the report" },
      element("ul", { class: "toc" }, ...contents),
    );
    return { summary, unfilled, element: element("div", { class: "columns" }, content, sidebar) };
  };
})();
