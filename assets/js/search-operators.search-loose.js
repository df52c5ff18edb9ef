// Reads the quotes, exclusions, filters and code points of a query, and works out what its filters take.
(() => {
  const { finder, facets } = window.almanac;

  // "--flag" and "-f" are what people search for, not exclusions.
  const FACET = ["version", ...facets.map(({ name }) => name)].join("|");
  const TOKEN = RegExp(`(-(?!-\\w|\\w\\b|\\s))?(?:(${FACET}):(?=\\S))?(?:["“]([^"”]*)["”]?|(\\S+))`, "gi");
  /** U+00DF, or bare hex that cannot be a word or a pull request: 00DF, 1F600. */
  const CODE_POINT = /(?<=^u\+)[\da-f]{2,6}\b|^(?=0|\d.*[a-f]|[a-f]+\d)[\da-f]{4,5}$/i;
  /** Each word costs a request, and a quotation can have thousands. */
  const MAX_WORDS = 32;

  finder.tokens = (query) =>
    [...query.matchAll(TOKEN)].map(([source, minus, facet = "", quoted, bare]) => ({
      source,
      negated: !!minus,
      quoted: !bare,
      facet: facet.toLowerCase(),
      text: bare ?? quoted,
    }));

  finder.parse = (source) => {
    /** @type {SearchQuery} */
    const query = { words: [], name: "", phrases: [], filters: [] };
    for (const token of finder.tokens(source)) {
      const { text, quoted, negated } = token;
      const words = finder.searchWords(text);
      const hex = CODE_POINT.exec(text)?.[0];
      if (token.facet) {
        for (const value of quoted ? [text] : text.split(",")) if (value) query.filters.push({ ...token, text: value });
      } else if (negated) {
        if (words.length > 1) query.phrases.push(token);
        else if (words.length) query.filters.push({ ...token, text: words[0] });
      } else if (hex || /^[^\0-~]$/u.test(source.trim())) {
        const codePoint = hex ? Number(`0x${hex}`) : text.codePointAt(0);
        query.words.push({ text: hex ?? text, codePoint, isSpelled: true });
      } else {
        if (quoted && words.length > 1) query.phrases.push(token);
        query.words.push(...words.map((word) => ({ text: word, quoted })));
        for (const term of finder.terms(text)) query.name += `${term}+`;
      }
    }
    for (const list of [query.words, query.filters, query.phrases]) list.splice(MAX_WORDS);
    return query;
  };

  // Values of one facet are alternatives.
  finder.narrow = async (index, matcher, { filters, words }) => {
    const matches = await Promise.all(filters.map((filter) => take(index, matcher, filter)));
    const banned = matches.filter((_, i) => filters[i].negated);
    /** @type {Record<string, SearchScores>} */
    const byFacet = {};
    filters.forEach(({ facet, negated }, i) => {
      if (!negated) byFacet[facet] = new Map([...(byFacet[facet] ?? []), ...matches[i]]);
    });
    const required = Object.values(byFacet);
    // Filters that only exclude choose from all results, and each of those has a kind.
    const takesAll = !words.length && !required.length && filters.some(({ facet }) => facet);
    return {
      passes: (result) => required.every((set) => set.has(result)) && !banned.some((set) => set.has(result)),
      candidates: required[0] ?? new Map(takesAll ? (await index.startingWith(":kind:")).flatMap(index.postings) : []),
      unknown: filters.filter((t, i) => t.facet && !matches[i].size).map(({ facet, text }) => `${facet}:${text}`),
    };
  };

  /**
   * Finds the results that a filter takes, or that have an excluded word.
   * @param {SearchIndex} index
   * @param {SearchMatcher} matcher
   * @param {SearchToken} filter
   */
  async function take(index, matcher, { facet, text }) {
    if (!facet) return matcher.add(await matcher.formsOf(finder.term(text)));
    if (facet !== "version") return matcher.add(await index.exactly(`:${facet}:${finder.terms(text).join("-")}`));
    // Taking ">=1.27" for 1.27 would silently drop the later lines.
    if (/[<>]/.test(text)) return new Map();
    const [from, to = from] = text.split("..");
    return matcher.add(await matcher.versions(from, to));
  }
})();
