// Narrows an upgrade report: any value within a facet, all facets together.
(() => {
  const { upgrade, element, facets } = window.almanac;

  const titles = Object.fromEntries(facets.map(({ name, title }) => [name, title]));
  upgrade.facets = facets.filter(({ hasGroups }) => hasGroups).map(({ name }) => name);

  /** @param {string} name */
  const nameKey = (name) => name.replace(/^-+/, "").toLowerCase();

  // As PastedNames in internal/upgrade; testdata/names.json there holds both to it.
  upgrade.pastedNames = (pasted) => {
    const words = (pasted.match(/[\w-]+/g) ?? []).filter((word) => /[a-z]/i.test(word));
    let names = words.filter((word) => /^--|[_A-Z]/.test(word));
    if (names.length === 0) names = words.filter((word) => word.includes("-", 1));
    const seen = new Set(names.length > 1 ? ["feature-gates"] : []);
    return names.filter((name) => !seen.has(nameKey(name)) && seen.add(nameKey(name)));
  };

  /**
   * @param {Upgrade.Filter} filter
   * @param {Upgrade.Facet} [except]
   * @returns {(item: Upgrade.Item) => boolean}
   */
  function matcher(filter, except) {
    const names = new Set(filter.names.map(nameKey));
    const narrowing = upgrade.facets.filter((facet) => facet !== except && filter[facet].length > 0);
    return ({ note }) =>
      (names.size === 0 || note.names.some((name) => names.has(name))) &&
      narrowing.every((facet) => filter[facet].some((value) => note.groups[facet].includes(value)));
  }

  upgrade.applyFilter = (report, filter) => {
    if (Object.values(filter).every((values) => values.length === 0)) return report;
    const matches = matcher(filter);
    // A warning about the target concerns everyone.
    const items = report.items.filter((item) => item.section === "warnings" || matches(item));
    const known = new Set(report.items.flatMap((item) => (item.section === "warnings" ? [] : item.note.names)));
    const named = filter.names.filter((name) => known.has(nameKey(name)));
    const hidden = report.items.length - items.length;
    return { ...report, items, dependencies: [], filter: { hidden, named, pasted: filter.names.length > 0 } };
  };

  upgrade.facetChips = (report, filter) =>
    upgrade.facets.flatMap((facet) => {
      const counts = new Map(filter[facet].map((value) => [value, 0]));
      for (const { note } of report.items.filter(matcher(filter, facet))) {
        for (const value of note.groups[facet]) counts.set(value, (counts.get(value) ?? 0) + 1);
      }
      const labels = new Map(facet === "topic" ? report.project.topics : []);
      const chips = [...counts]
        .map(([value, count]) => ({ value, count, label: labels.get(value) ?? value }))
        .sort((a, b) => (a.label.toLowerCase() < b.label.toLowerCase() ? -1 : 1))
        .map(({ value, count, label }) =>
          element(
            "button",
            { type: "button", class: "chip", name: facet, value, "aria-pressed": `${filter[facet].includes(value)}` },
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
