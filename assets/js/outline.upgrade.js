// Lays a report out in sections and sentences, for the page and the checklist alike. The wording is internal/upgrade/report's.
(() => {
  const { upgrade } = window.almanac;

  upgrade.fill = (phrase, ...values) => phrase.replace(/\{(\d)\}/g, (_, i) => `${values[i]}`);

  upgrade.outline = (report) => {
    const { project, from, to, filter } = report;
    /** @param {string} name @param {...(string | number)} values */
    const say = (name, ...values) => upgrade.fill(project.phrases[name], ...values);
    /** @param {string} key */
    const factsOf = (key) => report.facts.filter(({ section }) => section === key);

    const sections = project.headings
      .map((heading) => {
        const [facts, items] = [factsOf(heading.key), report.items.filter(({ section }) => section === heading.key)];
        const count = heading.key === "modules" ? report.dependencies.length : facts.length + items.length;
        return { heading, facts, items, count };
      })
      .filter(({ heading, count }) => count > 0 || heading.empty);
    /** @param {string} key */
    const count = (key) => sections.find(({ heading }) => heading.key === key)?.count ?? 0;
    const todo = sections.reduce((sum, section) => sum + (section.heading.isTodo ? section.count : 0), 0);
    const fresh = report.items.filter(({ isNew }) => isNew).length;

    const summary = [say("counts", todo, fresh, count("already"), count("lost"))];
    if (count("may-lose") > 0) summary.push(say("mayLose", count("may-lose")));
    if (count("vulnerable") > 0) summary.push(say("vulnerable", count("vulnerable")));

    const narrowing = filter ? [say("hidden", filter.hidden, filter.hiddenTasks)] : [];
    if (filter?.groups.length) narrowing.push(say("groups", filter.groups.join(", ")));
    if (filter?.names.length) narrowing.push(say("named", filter.named.join(", ") || "none"));
    if (filter && filter.names.length > filter.named.length)
      narrowing.push(say("unnamed", filter.names.length - filter.named.length));

    const path = [say("path", report.path.map(({ name }) => name).join(", "))];
    if (report.summedUp.length > 0) path.push(say("prereleases"));
    if (report.summedUp.some(({ repeats }) => repeats)) path.push(say("unrepeated"));

    return {
      ...{ report, sections, fresh, narrowing },
      title: say("title", project.title, from.name, to.name),
      summary: summary.join(" "),
      advice: factsOf("advice"),
      guides: factsOf("guides"),
      limits: [path.join(" "), ...project.caveats, ...report.gaps, ...factsOf("gaps").map(({ text }) => text)],
      companions: report.companions.map(([old, now]) => {
        const [low, high] = old.order < now.order ? [old, now] : [now, old];
        return {
          ...{ old, now },
          text: say("companion", now.title, old.version, from.name, now.version, to.name),
          command: say("command", now.project, low.version, high.version),
          url: upgrade.address(now.project, low.version, high.version),
        };
      }),
    };
  };
})();
