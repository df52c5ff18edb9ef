// Shows an upgrade report.
(() => {
  const { upgrade, element } = window.almanac;

  // An advisory or passage with more HTML than this folds under its title.
  const LONG = 600;

  /** @param {number} count */
  const number = (count) => count.toLocaleString("en");
  /** @param {string | undefined} href @param {string} text */
  const link = (href, text) => (href ? element("a", { href }, text) : element("span", {}, text));
  /** @param {string} tone @param {string} text @param {string} [href] */
  const badge = (tone, text, href) => element("span", { class: `badge ${tone}` }, href ? link(href, text) : text);
  /** @param {string} tone @param {...(Node | string)} text */
  const callout = (tone, ...text) => element("p", { class: `callout ${tone}` }, ...text);
  /** @param {HTMLElement[]} nodes */
  const withCommas = (nodes) => nodes.flatMap((node, i) => (i > 0 ? [", ", node] : [node]));

  /** @param {Upgrade.Project} project @param {Upgrade.Item} item */
  function noteView({ prPrefix }, { note, release, section, remarks }) {
    const text = element("div");
    text.innerHTML = note.html; // the build made it safe
    const folds = note.title && note.html.length > LONG && section !== "action";
    if (note.title && !folds) text.prepend(element("p", {}, element("strong", {}, note.title)));
    const body = folds ? element("details", {}, element("summary", {}, note.title), text) : text;
    const meta = element(
      "p",
      { class: "meta" },
      element("a", { class: "place", href: note.url }, release.name),
      ...note.prs.map((pr) => link(prPrefix && prPrefix + pr, `#${pr}`)),
      ...remarks.map(({ tone, text, url }) => badge(tone, text, url)),
    );
    return element("li", { "data-change": note.id }, body, meta);
  }

  /** @param {Upgrade.Fact} fact */
  const factView = ({ label, text, url }) =>
    element(
      "li",
      { class: "upgrade-fact" },
      element("span", {}, text),
      " ",
      element("p", { class: "meta brief" }, link(url, label)),
    );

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
   * @param {Upgrade.Section} section
   * @param {(() => void)[]} unfilled takes the work that can wait until the things to do are on the screen
   */
  function sectionView(
    report,
    { heading: { key, title, about, empty, tasks, folded }, facts, items, count },
    unfilled,
  ) {
    const heading = element("h2", {}, title, element("span", { class: "count" }, number(count)));
    const intro = count > 0 ? about : empty;
    const content = () => {
      const list = element("ul", { class: "notes" });
      for (const fact of facts) list.append(factView(fact));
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

  /** @param {Upgrade.Outline["companions"][number]} companion */
  const companionView = ({ old, now, text, url }) =>
    element(
      "li",
      {},
      element("span", {}, text),
      element(
        "p",
        { class: "meta" },
        link(url, `${now.title}'s own report`),
        link(old.evidence, `Note on ${old.version}`),
        link(now.evidence, `Note on ${now.version}`),
      ),
    );

  const severityTones = new Map([
    ["breaks", "danger"],
    ["deprecated", "warning"],
    ["unchecked", "plain"],
  ]);

  /** @param {Upgrade.Report} report @param {Upgrade.Finding[]} findings one for each pasted object */
  function manifestView({ project, from, to }, findings) {
    const rows = [...severityTones].flatMap(([severity, tone]) =>
      findings
        .filter((finding) => finding.severity === severity)
        .map(({ line, message, url }) =>
          element("li", {}, badge(tone, severity), line ? ` Line ${line}: ` : " ", link(url, message)),
        ),
    );
    const command = `${upgrade.fill(project.phrases.command, project.name, from.name, to.name)} --files PATH`;
    const list = element("ul");
    for (const row of rows) list.append(row);
    return element(
      "div",
      {
        id: "upgrade-manifest",
        class: `callout ${findings.some(({ severity }) => severity === "breaks") ? "danger" : "info"}`,
      },
      element(
        "p",
        {},
        element("strong", {}, `Pasted objects: ${number(findings.length)}.`),
        ` Served by ${to.name} and not deprecated: ${number(findings.length - rows.length)}.`,
      ),
      list,
      element("p", {}, "This page checks kinds and names only. For fields, run ", element("code", {}, command), "."),
    );
  }

  /**
   * The figures at the top: each counts some sections and leads to the first of them that has anything.
   * @type {{label: string, tone: string, counts: (heading: Upgrade.Heading) => boolean | undefined}[]}
   */
  const figures = [
    { label: "to do", tone: "warning", counts: ({ isTodo }) => isTodo },
    {
      label: "warnings and advisories",
      tone: "danger",
      counts: ({ key }) => key === "warnings" || key === "vulnerable",
    },
    { label: "you would or may lose", tone: "danger", counts: ({ key }) => key === "lost" || key === "may-lose" },
    { label: "you already have", tone: "success", counts: ({ key }) => key === "already" },
  ];

  /** @param {Upgrade.Section[]} sections */
  function figuresView(sections) {
    const tiles = figures.map(({ label, tone, counts }) => {
      const counted = sections.filter(({ heading, count }) => count > 0 && counts(heading));
      const total = counted.reduce((sum, { count }) => sum + count, 0);
      const text = [element("strong", {}, number(total)), ` ${label}`];
      if (total === 0) return element("span", { class: "card" }, ...text);
      return element("a", { class: `card ${tone}`, href: `#${counted[0].heading.key}` }, ...text);
    });
    return element("div", { class: "upgrade-figures" }, ...tiles);
  }

  /** @param {Upgrade.Outline} outline */
  function takeAwayView(outline) {
    const { project, from, to } = outline.report;
    const copy = element("button", { type: "button", id: "upgrade-copy", "aria-live": "polite" }, "Copy checklist");
    const download = element("button", { type: "button", id: "upgrade-download" }, "Download");
    download.onclick = () => {
      const href = URL.createObjectURL(new Blob([upgrade.checklist(outline)], { type: "text/markdown" }));
      element("a", { href, download: `upgrade-${project.name}-${from.name}-${to.name}.md` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
    copy.onclick = async () => {
      try {
        await navigator.clipboard.writeText(upgrade.checklist(outline));
        copy.textContent = "Copied";
      } catch {
        // Plain HTTP has no clipboard.
        copy.textContent = "Cannot copy here: download it";
      }
      setTimeout(() => copy.replaceChildren("Copy checklist"), 3000);
    };
    return element("p", { class: "upgrade-take" }, copy, download);
  }

  /** @param {Upgrade.Outline} outline */
  function adviceView({ advice, guides, report }) {
    const sentences = advice.flatMap(({ tone, text, url }) => [
      tone === "danger" ? element("strong", {}, link(url, text)) : link(url, text),
      " ",
    ]);
    if (guides.length > 0)
      sentences.push(
        `${report.project.phrases.guides} `,
        ...withCommas(guides.map(({ text, url }) => link(url, text))),
        ".",
      );
    const tone = advice.some(({ tone }) => tone === "danger") ? "danger" : "info";
    return sentences.length > 0 ? callout(`${tone} upgrade-advice`, ...sentences) : "";
  }

  /** @param {Upgrade.Section[]} sections */
  function contentsView(sections) {
    const rows = sections.map(({ heading, count }) =>
      element(
        "li",
        {},
        element("a", { href: `#${heading.key}` }, heading.title, element("span", { class: "count" }, number(count))),
      ),
    );
    const contents = element(
      "nav",
      { class: "sidebar", id: "_contents", popover: "", "aria-label": "Sections of the report" },
      element("ul", { class: "toc" }, ...rows),
    );
    contents.addEventListener("click", () => contents.matches(":popover-open") && contents.hidePopover());
    return [
      element("button", { type: "button", class: "to-contents", popovertarget: "_contents" }, "Contents"),
      contents,
    ];
  }

  upgrade.view = (outline, findings, readings) => {
    const { report, sections, fresh, narrowing, companions } = outline;
    const { project, from, to } = report;
    const summary = `${number(fresh)} new ${fresh === 1 ? "change" : "changes"} from ${project.title} ${from.name} to ${to.name}`;
    const limits = element("ul", {}, ...outline.limits.map((limit) => element("li", {}, limit)));
    const showAll = element("button", { type: "reset", form: "upgrade-form" }, "Show all");
    const others = element("ul", { class: "notes" }, ...companions.map(companionView));
    /** @type {(() => void)[]} */
    const unfilled = [];
    const content = element(
      "div",
      { class: "content" },
      element("div", { class: "upgrade-head" }, element("h2", {}, summary), takeAwayView(outline)),
      readings.length > 0 ? element("p", { class: "muted" }, readings.join(" ")) : "",
      figuresView(sections),
      adviceView(outline),
      findings.length > 0 ? manifestView(report, findings) : "",
      narrowing.length > 0 ? callout("info upgrade-narrowing", `${narrowing.join(" ")} `, showAll) : "",
      element("details", { id: "upgrade-limits" }, element("summary", {}, project.phrases.limits), limits),
      ...sections.map((section) => sectionView(report, section, unfilled)),
    );
    if (companions.length > 0) {
      const lastTasks = sections.findLast(({ heading }) => heading.tasks)?.heading.key;
      const section = element("section", { id: "companions" }, element("h2", {}, "Other projects"), others);
      content.querySelector(`#${lastTasks}`)?.after(section);
    }
    return { summary, unfilled, element: element("div", { class: "columns" }, content, ...contentsView(sections)) };
  };
})();
