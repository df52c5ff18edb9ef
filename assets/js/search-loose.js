// What search does when no result has every word as typed, and the ranking of pastes and questions.
(() => {
  const { finder } = window.almanac;

  /** A partial match is shown if it scores at least this share of the best one. */
  const CUTOFF = 0.5;
  /** How much more a note of each kind counts when the query says that something is gone. */
  const WHEN_GONE = { removal: 1.5, deprecation: 1.15 };
  /** The best results are read, and count for more if they have the query's words side by side. */
  const REREAD = 10;
  const SIDE_BY_SIDE = 0.12;

  finder.findLoosely = async (index, query, enough) => {
    const isQuoted = query.words.some((word) => word.quoted);
    /** @type {SearchFound | undefined} */
    let found;
    if (!query.isProse) {
      found = await finder.findAll(index, query, true, enough);
      if (found.ranked.length) return found;
    }
    if (!found || isQuoted || query.words.length > 1) {
      const loose = found ? { ...query, ...finder.loosen(query) } : query;
      found = await findSome(index, loose, enough);
      if (found.ranked.length) return { ...found, unquoted: isQuoted };
    }
    return { ...found, partial: false, emptiedBy: await emptiedBy(index, query) };
  };

  /**
   * Ranks the results that have any of the words. If the query names what is gone and the site knows it, other words are noise.
   * @param {SearchIndex} index
   * @param {SearchQuery} query
   * @param {number} enough
   * @returns {Promise<SearchFound>}
   */
  async function findSome(index, query, enough) {
    const matcher = finder.matcher(index, false);
    const subjects = query.words.filter((word) => word.isSubject);
    const known = await Promise.all(subjects.map(({ text }) => index.exactly(finder.term(text))));
    const words = known.flat().length ? query.words.filter(({ emphasis = 1 }) => emphasis > 1) : query.words;
    const [matches, { passes, unknown }, favour] = await Promise.all([
      Promise.all(words.map(matcher.word)),
      finder.narrow(index, matcher, query),
      query.isAboutLoss ? favourRemovals(index) : undefined,
    ]);
    const any = [...new Set(matches.flatMap((match) => [...match.keys()]))].filter(passes);
    const scored = finder.rank(index, words, matches, any, favour);
    const scores = new Map(scored.map(([result, score]) => [result, score]));
    const good = scored.filter(([, score]) => score >= scored[0][1] * CUTOFF).map(([result]) => result);
    const phrases = query.phrases.filter((phrase) => phrase.negated);
    const { ranked, unchecked } = await finder.sift(index, { ...query, phrases }, good, Math.max(enough, REREAD));
    if (words.length > 1) await reread(index, query, ranked, scores);
    if (words.length === 1) {
      const named = await index.exactly(`${finder.term(words[0].text)}+`);
      finder.lift(ranked, named.flatMap(index.postings), passes);
    }
    return {
      ranked,
      unchecked,
      matcher,
      unknown,
      partial: !any.some((result) => matches.every((match) => match.has(result))),
      searched: words.map(({ text }) => text),
    };
  }

  /** @param {SearchIndex} index */
  async function favourRemovals(index) {
    const kinds = await Promise.all(
      Object.entries(WHEN_GONE).map(async ([kind, factor]) => {
        const results = new Map((await index.exactly(`:kind:${kind}`)).flatMap(index.postings));
        return { results, factor };
      }),
    );
    return (/** @type {number} */ result) => kinds.find(({ results }) => results.has(result))?.factor ?? 1;
  }

  /** Lists the pairs of neighbouring words in a text, roughly stemmed. @param {string} text */
  function pairsOf(text) {
    const stems = finder.words(text).flatMap(([word]) => finder.parts(word).map((part) => part.slice(0, 5)));
    return new Set(stems.slice(1).map((stem, i) => `${stems[i]} ${stem}`));
  }

  /**
   * Reorders the first results by their text, since the index holds no positions.
   * @param {SearchIndex} index
   * @param {SearchQuery} query
   * @param {number[]} ranked
   * @param {SearchScores} scores
   */
  async function reread(index, query, ranked, scores) {
    const asked = [...pairsOf(query.wording ?? "")];
    const best = await Promise.all(
      ranked.slice(0, REREAD).map(async (result) => {
        const { title, text } = await index.result(result);
        const pairs = pairsOf(`${title} ${text}`);
        const shared = asked.filter((pair) => pairs.has(pair)).length;
        return { result, score: (scores.get(result) ?? 0) * (1 + SIDE_BY_SIDE * Math.sqrt(shared)) };
      }),
    );
    ranked.splice(0, REREAD, ...best.sort((a, b) => b.score - a.score).map(({ result }) => result));
  }

  /**
   * Lists the filters and exclusions without any one of which there are results. If it takes all of them, it lists all.
   * @param {SearchIndex} index
   * @param {SearchQuery} query
   */
  async function emptiedBy(index, query) {
    const { filters, phrases } = query;
    const sources = [...new Set([...filters, ...phrases.filter((t) => t.negated)].map(({ source }) => source))];
    /** @param {string[]} dropped */
    const findsWithout = async (dropped) => {
      /** @param {SearchToken} token */
      const isKept = ({ source }) => !dropped.includes(source);
      const wider = { ...query, filters: filters.filter(isKept), phrases: phrases.filter(isKept) };
      const found = await (query.isProse ? findSome(index, wider, 0) : finder.findAll(index, wider, true, 0));
      return found.ranked.length > 0;
    };
    const finds = await Promise.all(sources.map((source) => findsWithout([source])));
    if (finds.includes(true)) return sources.filter((_, i) => finds[i]);
    return sources.length > 1 && (await findsWithout(sources)) ? sources : [];
  }

  finder.rowsOf = (ranges, codePoint) => {
    const rows = [];
    for (let i = 0, result = 0, last = 0; i < ranges.length; i += 3) {
      const first = last + ranges[i + 1];
      result += ranges[i];
      last = first + ranges[i + 2];
      if (first <= codePoint && codePoint <= last) rows.push(result);
    }
    return rows;
  };
})();
