// Runs a query: matches each word, combines and ranks the matches, and loads one page of results.
(() => {
  const finder = /** @type {Finder} */ ({});
  window.almanac.finder = finder;

  /** A partial match is shown if it scores at least this share of the best one. */
  const PARTIAL_CUTOFF = 0.5;
  /** In a pasted error the flag or field is what matters, so in a partial match it counts as so many words. */
  const IDENTIFIER_EMPHASIS = 3;
  /** How many results are loaded at a time to look for a phrase. */
  const PHRASE_BATCH = 40;

  let indexURL = "search/index.js";

  finder.run = async (text, { limit = 10, offset = 0 } = {}) => {
    const query = finder.parse(String(text ?? ""));
    const first = Math.max(offset, 0);
    /** @param {SearchIndex} index */
    const ask = (index) => search(index, query, first, first + Math.max(limit, 0));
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
    const { words, phrases } = query;
    /** @param {boolean} lenient @param {boolean} partial */
    const attempt = async (lenient, partial) => {
      const matcher = finder.matcher(index, lenient);
      const [matches, { passes, candidates, unknown }, [name]] = await Promise.all([
        Promise.all(words.map(matcher.word)),
        narrow(index, matcher, query),
        query.name ? index.between(query.name, query.name) : [],
      ]);
      const ranked = words.length ? rank(index, words, matches, passes, partial) : candidates().filter(passes);
      if (name) index.eachPosting(name, lifter(ranked, passes));
      const required = phrases.filter((phrase) => phrase.negated || !partial);
      const { kept, unchecked } = await checkPhrases(index, ranked, required, to);
      return {
        total: kept.length + unchecked,
        results: await Promise.all(kept.slice(from, to).map(index.result)),
        estimated: unchecked > 0,
        partial: partial && kept.length > 0,
        corrections: matcher.corrections(kept),
        unknown,
        terms: [...matcher.terms],
      };
    };
    let reply = await attempt(false, false);
    if (!reply.total) reply = await attempt(true, false);
    const isLoose = words.length > 1 && words.some((word) => !word.quoted);
    return reply.total || !isLoose ? reply : attempt(false, true);
  }

  /**
   * Works out the filters and excluded words. Values of one facet are alternatives.
   * @param {SearchIndex} index
   * @param {SearchMatcher} matcher
   * @param {SearchQuery} query
   */
  async function narrow(index, matcher, { filters, excluded }) {
    const [matches, banned] = await Promise.all([
      Promise.all(filters.map(matcher.filter)),
      Promise.all(excluded.map(matcher.excluded)),
    ]);
    /** @type {Record<string, SearchScores>} */
    const byFacet = {};
    filters.forEach(({ facet, negated }, i) => {
      if (negated) banned.push(matches[i]);
      else byFacet[facet] = new Map([...(byFacet[facet] ?? []), ...matches[i]]);
    });
    const required = Object.values(byFacet);
    return {
      /** @param {number} result */
      passes: (result) => required.every((set) => set.has(result)) && !banned.some((set) => set.has(result)),
      /** What a query of filters alone chooses from: everything, if they only exclude. */
      candidates: () => (filters.length ? [...(required[0] ?? Array(index.size)).keys()].sort((a, b) => a - b) : []),
      unknown: filters.filter((_, i) => !matches[i].size).map(({ facet, text }) => `${facet}:${text}`),
    };
  }

  /**
   * Orders the results that have every word, or if partial any word. A rare word counts for more.
   * @param {SearchIndex} index
   * @param {SearchWord[]} words
   * @param {SearchScores[]} matches one for each word
   * @param {(result: number) => boolean} passes
   * @param {boolean} partial
   */
  function rank(index, words, matches, passes, partial) {
    const worth = matches.map(
      ({ size }, i) => Math.log(1 + index.size / (size || 1)) * (partial ? emphasis(words, i) : 1),
    );
    const rarest = matches.reduce((a, b) => (b.size < a.size ? b : a));
    const scored = [...new Set((partial ? matches : [rarest]).flatMap((match) => [...match.keys()]))]
      .filter((result) => (partial || matches.every((match) => match.has(result))) && passes(result))
      .map((result) => [
        result,
        matches.reduce((sum, match, i) => sum + (match.get(result) ?? 0) * worth[i], 0) * index.weight(result),
      ])
      .sort((a, b) => b[1] - a[1] || a[0] - b[0]);
    return scored.filter(([, score]) => !partial || score >= scored[0][1] * PARTIAL_CUTOFF).map(([result]) => result);
  }

  /** @param {SearchWord[]} words @param {number} position */
  function emphasis(words, position) {
    const { text } = words[position];
    const isRepeat = words.slice(0, position).some((word) => finder.term(word.text) === finder.term(text));
    if (isRepeat) return 0;
    return text.startsWith("--") || finder.parts(text).length > 1 ? IDENTIFIER_EMPHASIS : 1;
  }

  /**
   * Returns a function that moves each result named by the query up to its place.
   * @param {number[]} ranked
   * @param {(result: number) => boolean} passes
   */
  function lifter(ranked, passes) {
    let next = 0;
    return (/** @type {number} */ result, /** @type {number} */ place) => {
      const at = ranked.indexOf(result);
      next = Math.max(next, place);
      if (!passes(result) || (at >= 0 && at < next)) return;
      if (at >= 0) ranked.splice(at, 1);
      ranked.splice(next++, 0, result);
    };
  }

  /**
   * The index holds no positions, so phrases are looked for in the results' text, until there are enough.
   * @param {SearchIndex} index
   * @param {number[]} ranked
   * @param {SearchToken[]} phrases
   * @param {number} enough
   */
  async function checkPhrases(index, ranked, phrases, enough) {
    if (!phrases.length) return { kept: ranked, unchecked: 0 };
    const kept = [];
    while (ranked.length && kept.length <= enough) {
      const batch = ranked.splice(0, PHRASE_BATCH);
      const results = await Promise.all(batch.map(index.result));
      kept.push(...batch.filter((_, i) => phrases.every(({ text, negated }) => holds(results[i], text) !== negated)));
    }
    return { kept, unchecked: ranked.length };
  }

  /** @param {SearchResult} result @param {string} phrase */
  function holds({ title, text }, phrase) {
    return [finder.term, finder.parts].some((cut) => {
      /** @param {string} some */
      const spaced = (some) => ["", ...finder.words(some).flatMap(([word]) => cut(word)), ""].join(" ");
      return spaced(`${title} ${text}`).includes(spaced(phrase));
    });
  }
})();
