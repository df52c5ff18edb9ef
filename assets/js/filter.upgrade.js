// Narrows an upgrade report: any value within a facet, all facets together.
(() => {
  const { upgrade, element, facets } = window.almanac;

  const titles = Object.fromEntries(facets.map(({ name, title }) => [name, title]));
  upgrade.facets = facets.filter(({ hasGroups }) => hasGroups).map(({ name }) => name);

  /**
   * @param {Upgrade.Filter} filter
   * @param {Upgrade.Facet} [except]
   * @returns {(item: Upgrade.Item) => boolean}
   */
  function matcher({ groups }, except) {
    const narrowing = upgrade.facets.filter((facet) => facet !== except && groups[facet].length > 0);
    return ({ note }) => narrowing.every((facet) => groups[facet].some((value) => note.groups[facet].includes(value)));
  }

  upgrade.applyFilter = (report, filter) => {
    const { names } = filter;
    const groups = upgrade.facets.flatMap((facet) => filter.groups[facet]);
    if (names.length + groups.length === 0) return { ...report, withNames: report.items };
    const find = upgrade.nameFinder(names);
    const found = new Set();
    // A warning about the target concerns everyone.
    const withNames = report.items.filter(({ section, note }) => {
      if (section === "warnings" || names.length === 0) return true;
      const own = find(note);
      for (const name of own) found.add(name);
      return own.length > 0;
    });
    const matches = matcher(filter);
    const items = withNames.filter((item) => item.section === "warnings" || matches(item));
    const taskSections = new Set(report.project.headings.flatMap(({ key, tasks }) => (tasks ? key : [])));
    const tasks = (/** @type {Upgrade.Item[]} */ all) => all.filter(({ section }) => taskSections.has(section)).length;
    const [hidden, hiddenTasks] = [report.items.length - items.length, tasks(report.items) - tasks(items)];
    const named = names.filter((name) => found.has(name));
    return { ...report, items, withNames, dependencies: [], filter: { hidden, hiddenTasks, groups, names, named } };
  };

  upgrade.facetChips = (report, filter) =>
    upgrade.facets.flatMap((facet) => {
      const counts = new Map(filter.groups[facet].map((value) => [value, 0]));
      for (const { note } of report.withNames.filter(matcher(filter, facet))) {
        for (const value of note.groups[facet]) counts.set(value, (counts.get(value) ?? 0) + 1);
      }
      const labels = new Map(report.project.groups[facet].map(([value, , title]) => [value, title]));
      const chips = [...counts]
        .map(([value, count]) => ({ value, count, label: labels.get(value) ?? value }))
        .sort((a, b) => (a.label.toLowerCase() < b.label.toLowerCase() ? -1 : 1))
        .map(({ value, count, label }) =>
          element(
            "button",
            {
              type: "button",
              class: "chip",
              name: facet,
              value,
              "aria-pressed": `${filter.groups[facet].includes(value)}`,
            },
            label,
            element("span", { class: "count" }, `${count}`),
          ),
        );
      if (chips.length === 0) return [];
      return element(
        "fieldset",
        {},
        element("legend", {}, titles[facet]),
        element("div", { class: "chips" }, ...chips),
      );
    });
})();
