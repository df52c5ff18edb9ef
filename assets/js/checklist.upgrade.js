// Gives a report as "almanac upgrade --format markdown --brief" prints it. A browser test holds the two equal, byte for byte.
(() => {
  const { upgrade } = window.almanac;

  /** As markup.TicketText: it stays text, and pings nobody. @param {string} text */
  const ticketText = (text) =>
    text
      .split(/((?:\B@\w[\w/-]*|[\w./-]*#\d+\b|\B!\d+\b|\bGH-\d+\b)+)/i)
      .map((piece, i) => (i % 2 === 1 ? `\`${piece}\`` : piece.replace(/[\\`*_[\]<>~&]|!$/g, "\\$&")))
      .join("");

  /** @param {string} label @param {string} address */
  const link = (label, address) =>
    `[${label}](${address.replace(/[() <>\\`]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)})`;

  /** @param {Upgrade.Project} project @param {string} text @param {string} url */
  function linked({ baseURL }, text, url) {
    if (url.includes("://")) return link(ticketText(text), url);
    return url && baseURL ? link(ticketText(text), baseURL + url) : ticketText(text);
  }

  /** @param {Upgrade.Project} project @param {Upgrade.Item} item */
  function noteLine(project, { note, release, remarks }) {
    return [
      `- [ ] **${linked(project, release.name, note.url)}**`,
      remarks.length > 0 ? `*(${ticketText(remarks.map(({ text }) => text).join("; "))})*` : "",
      note.markdown ?? note.html,
      ...note.prs.map((pr) => (project.prPrefix ? `(${link(`#${pr}`, project.prPrefix + pr)})` : `(\`#${pr}\`)`)),
    ]
      .filter(Boolean)
      .join(" ");
  }

  upgrade.checklist = (outline) => {
    const { project, from, to } = outline.report;
    const guides = outline.guides.map(({ text, url }) => linked(project, text, url));
    const limits = outline.limits.map((limit) => `- ${ticketText(limit)}`).join("\n");
    const whole = `${project.baseURL}upgrade.html?${new URLSearchParams({ from: from.name, project: project.name, to: to.name })}`;
    const blocks = [
      `# ${ticketText(outline.title)}`,
      ...[outline.summary, project.disclaimer, ...outline.advice.map(({ text }) => text), ...outline.narrowing].map(
        ticketText,
      ),
      guides.length > 0 ? `${project.phrases.guides} ${guides.join(", ")}.` : "",
      project.baseURL ? link("The whole report", whole) : "",
      `<details><summary>${project.phrases.limits}</summary>\n\n${limits}\n\n</details>`,
    ];
    for (const { heading, facts, items, count } of outline.sections) {
      blocks.push(`## ${heading.title} (${count})`, (count > 0 ? heading.about : heading.empty) ?? "");
      if (!heading.tasks) continue;
      const stated = facts.map(
        ({ label, text, url }) => `- [ ] **${linked(project, label, url)}** ${ticketText(text)}`,
      );
      blocks.push([...stated, ...items.map((item) => noteLine(project, item))].join("\n"));
    }
    const companions = outline.companions.map(({ text, command }) => `- [ ] ${ticketText(text)} See \`${command}\`.`);
    if (companions.length > 0) blocks.push("## Other projects", companions.join("\n"));
    return `${blocks.filter(Boolean).join("\n\n")}\n`;
  };
})();
