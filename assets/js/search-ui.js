// What the dialog and the results page share: running a search, saying how it went, and drawing a result.
(() => {
  const { almanac } = window;
  const { element } = almanac;
  const ui = /** @type {SearchUI} */ ({});
  almanac.searchUI = ui;

  const SNIPPET_LENGTH = 240;
  const SNIPPET_LEAD = 60;
  const MAX_MARKED_PARTS = 6;
  const SLOW_MS = 250;

  /**
   * Finds the words that matched, or the parts of them that did.
   * @param {string} text
   * @param {Set<string>} terms
   */
  function findMarks(text, terms) {
    const { finder } = almanac;
    return finder.words(text).flatMap(({ 0: word, index }) => {
      const whole = finder.term(word);
      if (terms.has(whole)) return [{ term: whole, start: index, end: index + word.length }];
      const lower = word.toLowerCase();
      let offset = 0;
      const spans = (finder.isIdeographic(word) ? [...word] : finder.parts(word)).flatMap((part) => {
        const start = lower.indexOf(part, offset);
        if (start < 0) return [];
        offset = start + part.length;
        return [[start, offset]];
      });
      return spans
        .flatMap(([start], i) => spans.slice(i, i + MAX_MARKED_PARTS).map(([, end]) => [start, end]))
        .map(([start, end]) => ({ term: lower.slice(start, end), start: index + start, end: index + end }))
        .filter(({ term }) => terms.has(term));
    });
  }

  /**
   * Returns the stretch of a text that shows the most terms, with the matches marked.
   * @param {string} text
   * @param {Set<string>} terms
   */
  function snippet(text, terms) {
    const marks = findMarks(text, terms);
    let [from, most] = [0, 0];
    for (const wanted of [0, ...marks.slice(0, 100).map(({ start }) => start - SNIPPET_LEAD)]) {
      const start = wanted > 0 ? text.lastIndexOf(" ", wanted) + 1 : 0;
      const near = wanted - start > SNIPPET_LEAD ? wanted : start;
      const shown = marks.filter((mark) => mark.start >= near && mark.end <= near + SNIPPET_LENGTH);
      const count = new Set(shown.map((mark) => mark.term)).size;
      if (count > most) [from, most] = [near, count];
    }
    const blank = text.indexOf(" ", from + SNIPPET_LENGTH);
    const to = Math.min(blank < 0 ? text.length : blank, from + SNIPPET_LENGTH + SNIPPET_LEAD);

    /** @type {(Node | string)[]} */
    const nodes = from ? ["… "] : [];
    for (const { start, end } of marks) {
      if (end <= from || end > to) continue;
      nodes.push(text.slice(from, start), element("mark", {}, text.slice(Math.max(start, from), end)));
      from = end;
    }
    return [...nodes, text.slice(from, to), to < text.length ? " …" : ""];
  }

  /** Gives the badge of a kind or action, or of the page of a facet's value. @param {string} key */
  function badge(key) {
    const facet = almanac.facets.find(({ name }) => name === key);
    const { label, tone } = almanac.badges[key] ?? { label: facet?.title, tone: "info" };
    return label ? [element("span", { class: `badge ${tone}` }, label)] : [];
  }

  /** @param {SearchResult} result */
  function labels({ kind, action, project, document, versions, version, prs, title }) {
    const nodes = [action, kind].flatMap(badge);
    if (["project", "line", "release"].includes(kind)) return nodes;
    if (document !== title && document) nodes.push(element("span", {}, document));
    else if (project) nodes.push(element("span", {}, project));
    // A section of a guide is labelled with the version that it opens in.
    const shown = document && version ? [version] : versions;
    nodes.push(...shown.map((name) => element("span", { class: "search-version" }, name)));
    if (prs.length) nodes.push(element("span", {}, prs.map((pr) => `#${pr}`).join(" ")));
    return nodes;
  }

  ui.link = (result, reply) => {
    const terms = new Set(reply.terms.flatMap((term) => [...term.split(/[=+]/), term.replace(/.*=|\+/g, "")]));
    const link = element("a", { class: "search-result", href: almanac.root + result.url });
    if (result.title) link.append(element("strong", {}, ...snippet(result.title, terms)), " ");
    if (result.text) link.append(element("span", {}, ...snippet(result.text, terms)), " ");
    link.append(element("span", { class: "meta" }, ...labels(result).flatMap((label) => [label, " "])));
    return link;
  };

  /** @param {string[]} texts @param {string} joint */
  const quote = (texts, joint) => `“${texts.join(`”${joint}“`)}”`;

  /** Says why a filter takes nothing. @param {string} filter */
  function describeUnknown(filter) {
    const [, from, to] = /^version:(.+)\.\.(.+)/.exec(filter) ?? [];
    const { sortableVersion } = almanac.finder;
    if (/^version:.*[<>]/.test(filter)) return "Write a range as version:1.2..1.4, version:1.2.. or version:..1.4.";
    if (to && sortableVersion(from) > `${sortableVersion(to)}\uffff`) {
      return `The range is reversed. Write it as version:${to}..${from}.`;
    }
    return `Nothing in this site has ${filter}.`;
  }

  /** @param {SearchReply} reply */
  function describe({ total, estimated, partial, corrections, unknown, searched, unquoted, emptiedBy, terms }) {
    const sentences = unknown.map(describeUnknown);
    if (unquoted) sentences.push("Nothing has the quoted text word for word.");
    if (searched.length) sentences.push(`Searched for ${quote(searched, ", ")}.`);
    if (!total) {
      const reason = emptiedBy.length ? ` with ${quote(emptiedBy, " and ")}, but some without.` : ".";
      return [...sentences, `No results${reason}`].join(" ");
    }
    for (const [typed, used] of corrections)
      sentences.push(`Searched for ${quote(used, " or ")} in place of “${typed}”.`);
    for (const [word, meaning] of terms.map((term) => term.split("="))) {
      if (meaning) sentences.push(`“${word}” also finds “${meaning.replaceAll("+", " ")}”.`);
    }
    const count = `${estimated ? "Up to " : ""}${total.toLocaleString("en")} result${total === 1 ? "" : "s"}.`;
    return [...sentences, partial ? "No entry has every word. These are the best partial matches." : count].join(" ");
  }

  /**
   * Says what the query excludes, each with a button that searches for it instead.
   * @param {string[]} excluded
   * @param {HTMLInputElement} input
   */
  const exclusions = (excluded, input) =>
    excluded.flatMap((source) => {
      const button = element("button", { type: "button" }, "Search for it instead");
      button.addEventListener("click", () => {
        input.value = ` ${input.value}`.replace(` ${source}`, () => ` ${source.slice(1)}`).trim();
        input.focus();
        input.dispatchEvent(new Event("input"));
      });
      return [` Without “${source.slice(1).replaceAll('"', "")}”. `, button];
    });

  ui.searcher = (input, status, draw) => {
    let latest = 0;
    return async (options) => {
      const query = input.value;
      const turn = ++latest;
      /** @param {(Node | string)[]} message */
      const say = (...message) => turn === latest && status.replaceChildren(...message);
      if (!query.trim()) {
        say();
        return draw();
      }
      const slow = setTimeout(say, SLOW_MS, "Searching…");
      const reply = await almanac.search(query, options).catch(() => undefined);
      clearTimeout(slow);
      if (turn !== latest) return;
      if (reply) say(describe(reply), ...exclusions(reply.excluded, input));
      else say(element("strong", {}, "Search could not load. "), "Check your connection, or reload the page.");
      draw(reply);
    };
  };
})();
