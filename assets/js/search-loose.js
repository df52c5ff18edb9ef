// What search does when no result has every word as typed, and the ranking of pastes and questions.
(() => {
  const { finder } = window.almanac;

  /** A partial match is shown if it scores at least this share of the best one. */
  const CUTOFF = 0.5;
  /** How much more a deprecation, a removal and what an API lost count when the query says that something is gone. */
  const WHEN_GONE = [1, 1.2, 1.5, 1.5];
  /** The place, from 0, that the index gives a symbol's page: after the notes on it. */
  const SYMBOL_PLACE = 2;
  /** A name that more results have, such as Endpoints, needs the other words of the error. */
  const MAX_NAMING = 150;
  /** The best results are read, and count for more if they have the query's words side by side. */
  const REREAD = 10;
  const SIDE_BY_SIDE = 0.12;
  /** A second result from one guide or reference page counts for less. */
  const SAME_PAGE = 0.7;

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
   * Ranks the results that have any of the words.
   * @param {SearchIndex} index
   * @param {SearchQuery} query
   * @param {number} enough
   * @returns {Promise<SearchFound>}
   */
  async function findSome(index, query, enough) {
    const matcher = finder.matcher(index, false);
    const [{ passes, unknown }, favour, subjects] = await Promise.all([
      finder.narrow(index, matcher, query),
      query.isAboutLoss ? finder.favourRemovals(index) : () => 1,
      Promise.all(query.words.filter((word) => word.isSubject).map(matcher.word)),
    ]);
    // If what an error complains of is gone, that is the answer, and its other words are noise.
    const naming = resultsOf(subjects).filter(passes);
    const isAnswered = naming.length <= MAX_NAMING && naming.some((result) => favour(result) > 1);
    const words = isAnswered ? query.words.filter(({ emphasis = 1 }) => emphasis > 1) : query.words;
    const matches = await Promise.all(words.map(matcher.word));
    const any = isAnswered ? naming : resultsOf(matches).filter(passes);
    const scored = finder.rank(index, words, matches, any, favour);
    const good = scored.filter(([, score]) => score >= scored[0][1] * CUTOFF).map(([result]) => result);
    const phrases = query.phrases.filter((phrase) => phrase.negated);
    const { ranked, unchecked } = await finder.sift(index, { ...query, phrases }, good, Math.max(enough, REREAD));
    await reread(index, query, ranked, new Map(scored.map(([result, score]) => [result, score])));
    await liftNamed(index, words, ranked, passes);
    return {
      ranked,
      unchecked,
      matcher,
      unknown,
      partial: !isAnswered && !any.some((result) => matches.every((match) => match.has(result))),
      searched: words.map(({ text }) => text),
    };
  }

  /** @param {SearchScores[]} matches */
  const resultsOf = (matches) => [...new Set(matches.flatMap((match) => [...match.keys()]))];

  /**
   * Puts a removed kind first if the words have it and its API version, and shows the history of a symbol that stands alone.
   * @param {SearchIndex} index
   * @param {SearchWord[]} words
   * @param {number[]} ranked
   * @param {(result: number) => boolean} passes
   */
  async function liftNamed(index, words, ranked, passes) {
    const texts = words.map(({ text }) => text);
    const apiVersion = texts.find((text) => /\/v\d\w*$/.test(text));
    const kinds = apiVersion ? texts.filter((text) => /^[A-Z]/.test(text)).map((kind) => `${kind} ${apiVersion}`) : [];
    const names = texts.length === 1 ? texts : kinds;
    const keys = await Promise.all(names.map((name) => index.exactly(finder.nameOf(name))));
    const named = keys.flat().flatMap(index.postings);
    finder.lift(ranked, kinds.length ? named : named.filter(([, place]) => place === SYMBOL_PLACE), passes);
  }

  finder.favourRemovals = async (index) => {
    const losses = new Map((await index.exactly(":gone")).flatMap(index.postings));
    return (result) => WHEN_GONE[losses.get(result) ?? 0];
  };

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
    const rows = await Promise.all(ranked.slice(0, REREAD).map(index.result));
    const best = rows.map(({ title, text, document }, i) => {
      const pairs = pairsOf(`${title} ${text}`);
      const shared = asked.filter((pair) => pairs.has(pair)).length;
      const isRepeat = document && rows.findIndex((row) => row.document === document) < i;
      const factor = (1 + SIDE_BY_SIDE * Math.sqrt(shared)) * (isRepeat ? SAME_PAGE : 1);
      return { result: ranked[i], score: (scores.get(ranked[i]) ?? 0) * factor };
    });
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
