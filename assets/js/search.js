// Runs a query: matches each word, combines and ranks the matches, and loads one page of results.
// Most searches need no more than this bundle. The bundle "search-loose" has operators, pastes, typos and partial matches.
(() => {
  const { almanac } = window;
  // The results page runs this bundle twice: with the page, and at its first search.
  almanac.finder ??= /** @type {Finder} */ ({});
  const { finder } = almanac;

  /** @type {SearchLimits} */
  const UNFILTERED = { passes: () => true, candidates: new Map(), unknown: [] };

  let indexURL = "search/index.js";

  finder.run = async (text, { limit = 10, offset = 0 } = {}) => {
    const source = String(text ?? "");
    const from = Math.max(offset, 0);
    /** @param {SearchIndex} index */
    const ask = async (index) => {
      const plain = finder.readPlain(source);
      if (!plain) await almanac.use("search-loose");
      const query = plain ?? (await finder.readPaste(source, index));
      return search(index, query, from, from + Math.max(limit, 0));
    };
    try {
      return await ask(await finder.open(indexURL));
    } catch {
      // The site may have been replaced. Start again from an index that no cache can hold.
      const freshURL = `search/index.js?${Date.now()}`;
      const index = await finder.open(freshURL);
      indexURL = freshURL;
      return ask(index);
    }
  };

  /**
   * Tries the query as typed, then leniently, then settles for some of its words.
   * @param {SearchIndex} index
   * @param {SearchQuery} query
   * @param {number} from
   * @param {number} to
   * @returns {Promise<SearchReply>}
   */
  async function search(index, query, from, to) {
    let found = query.isProse ? undefined : await finder.findAll(index, query, false, to);
    if (!found?.ranked.length) {
      await almanac.use("search-loose");
      found = await finder.findLoosely(index, query, to);
    }
    const { ranked, unchecked = 0, matcher, ...remarks } = found;
    const rows = await Promise.all(ranked.slice(from, to).map(index.result));
    return {
      total: ranked.length + unchecked,
      results: rows.map((row) => openAsked(row, query, matcher.terms)),
      estimated: unchecked > 0,
      partial: false,
      unquoted: false,
      searched: [],
      emptiedBy: [],
      corrections: matcher.corrections.size ? finder.correctionsUsed(matcher, ranked) : [],
      terms: [...matcher.terms],
      excluded: [...query.filters, ...query.phrases].filter((t) => t.negated && !t.facet).map((t) => t.source),
      ...remarks,
    };
  }

  finder.findAll = async (index, query, lenient, enough) => {
    const { words } = query;
    const matcher = finder.matcher(index, lenient);
    const [matches, { passes, candidates, unknown }, named, favour] = await Promise.all([
      Promise.all(words.map(matcher.word)),
      query.filters.length ? finder.narrow(index, matcher, query) : UNFILTERED,
      query.name ? index.exactly(query.name) : [],
      query.isAboutLoss ? finder.favourRemovals(index) : undefined,
    ]);
    const rarest = matches.reduce((a, b) => (b.size < a.size ? b : a), matches[0] ?? candidates);
    const common = [...rarest.keys()].filter((result) => matches.every((match) => match.has(result)) && passes(result));
    const ranked = finder.rank(index, words, matches, common, favour).map(([result]) => result);
    finder.lift(ranked, named.flatMap(index.postings), passes);
    if (index.hasCopies) await almanac.use("search-loose");
    const shown = (await finder.sift?.(index, query, ranked, enough)) ?? { ranked };
    return { ...shown, matcher, unknown };
  };

  // A rare word counts for more.
  finder.rank = (index, words, matches, results, favour = () => 1) => {
    const worth = matches.map(({ size }, i) => Math.log(1 + index.size / (size || 1)) * (words[i].emphasis ?? 1));
    return results
      .map((result) => {
        const sum = matches.reduce((total, match, i) => total + (match.get(result) ?? 0) * worth[i], 0);
        return [result, sum * index.weight(result) * favour(result)];
      })
      .sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  };

  finder.lift = (ranked, named, passes) => {
    let next = 0;
    for (const [result, place] of named.reverse()) {
      const at = ranked.indexOf(result);
      next = Math.max(next, place);
      if (!passes(result) || (at >= 0 && at < next)) continue;
      if (at >= 0) ranked.splice(at, 1);
      ranked.splice(next++, 0, result);
    }
  };

  /**
   * Points a result at the listing that has the version and the pull request asked for, or else the version being read.
   * @param {SearchRow} row
   * @param {SearchQuery} query
   * @param {Set<string>} terms
   * @returns {SearchResult}
   */
  function openAsked({ listings, ...result }, { filters }, terms) {
    /** @param {SearchListing} listing */
    const merit = ([url, at, ...prs]) => {
      const version = result.versions[at] ?? "";
      const key = `:version:${finder.sortableVersion(version)}`;
      const isMatched = terms.has(`${key}.`) || terms.has(`${key}A0.`);
      const isBanned = filters.some((t) => t.facet === "version" && t.negated);
      const isRead = !!result.document && version === finder.versionRead();
      const hasPR = prs.some((pr) => terms.has(`${pr}`));
      // From the weightiest.
      return [isMatched !== isBanned, hasPR, isRead, !url, !key.includes("-")].reduce((n, is) => 2 * n + +is, 0);
    };
    const [best] = listings.sort((a, b) => merit(b) - merit(a));
    return { ...result, url: best?.[0] || result.url, version: result.versions[best?.[1] ?? 0] ?? "" };
  }

  // The results page is told the version by the link that leads to it.
  finder.versionRead = () =>
    document.querySelector("[data-version]")?.getAttribute("data-version") ??
    new URLSearchParams(location.search).get("reading");
})();
