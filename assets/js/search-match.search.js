// Finds the results that one word or filter of a query matches, and how well.
(() => {
  const { almanac } = window;
  const { finder } = almanac;

  // What each way of matching is worth beside the word as typed.
  const INFLECTION = 0.9;
  const COMPLETION = 0.7;
  const BY_PARTS = 0.6;
  const IN_VERSION = 0.5;
  /** So low that a longer identifier never outranks the one that was typed. */
  const LONGER_IDENTIFIER = 0.25;
  /** So high that it lifts a table's row over everything else. */
  const CODE_POINT = 1000;

  /** A known word is completed if it is this long, and from so many shards. The last word may be half typed. */
  const COMPLETE = { length: 4, shards: 1 };
  const COMPLETE_LAST = { length: 3, shards: 3 };
  const MIN_CORRECTED = 4;
  const MAX_SHARDS = 24;
  /** A word that so few results have may be a typo that the notes made too. */
  const RARE = 4;
  /** A hyphenated word that more results have is a name, with one spelling. */
  const ESTABLISHED = 50;

  /** A guess at the stem of a word that the site lacks. A synonym's key counts as its word. @param {string} word */
  const stub = (word) =>
    word
      .split("=")[0]
      .replace(/(?<=...)(ie[sd]|ings?|e[sd]?|s|y)$/, "")
      .replace(/(?<=..(.))\1$/, "");

  /** @param {SearchScores} scores @param {number} result @param {number} score */
  const raise = (scores, result, score) => scores.set(result, Math.max(scores.get(result) ?? 0, score));

  /**
   * Adds the results that are in all of the matches.
   * @param {SearchScores} scores
   * @param {SearchScores[]} matches
   */
  function addCommon(scores, matches) {
    for (const result of matches[0].keys()) {
      const weakest = Math.min(...matches.map((match) => match.get(result) ?? 0));
      if (weakest) raise(scores, result, weakest * BY_PARTS);
    }
    return scores;
  }

  finder.matcher = (index, lenient) => {
    const { exactly } = index;
    /** @type {Set<string>} */
    const terms = new Set();
    /** @type {Map<string, SearchKey[]>} */
    const corrections = new Map();

    /** One or two letters begin too much of the dictionary to load it all. @param {string} prefix */
    const startingWith = (prefix) => index.startingWith(prefix, prefix.length < 3 && !lenient ? 2 : MAX_SHARDS);
    /** @param {SearchKey[]} keys */
    const inflections = (keys) => keys.flatMap((key) => key.family);

    /**
     * Having a word at all counts for 1, and its weight in the result comes on top.
     * @param {SearchKey[]} keys
     * @param {number} worth
     * @param {SearchScores} scores
     */
    function add(keys, worth = 1, scores = new Map()) {
      for (const key of new Set(keys)) {
        terms.add(key.text);
        for (const [result, level] of index.postings(key)) raise(scores, result, worth * (1 + ((level + 3) / 10) ** 2));
      }
      return scores;
    }

    /** The inflections and synonyms of a term, even of one that the site lacks. @param {string} term */
    async function formsOf(term) {
      const keys = await exactly(term);
      if (keys.length) return inflections(keys);
      const root = stub(term);
      return inflections((await startingWith(root)).filter((key) => stub(key.text) === root));
    }

    /**
     * @param {SearchWord} word
     * @param {boolean} [last]
     * @returns {Promise<SearchScores>}
     */
    async function match(word, last) {
      const { text, quoted, isWhole } = word;
      const term = finder.term(text);
      const parts = finder.parts(text);
      const isCompound = parts.length > 1;
      const isFlag = text.startsWith("--");
      /** @param {SearchScores} scores */
      const addParts = async (scores) =>
        addCommon(scores, await Promise.all(parts.map((part) => match({ ...word, text: part }))));

      // Asking for the usual completions now saves a round trip.
      const usual = last ? COMPLETE_LAST : COMPLETE;
      const [exact, nearby] = await Promise.all([
        exactly(term),
        quoted || isWhole || term.length < usual.length ? [] : index.startingWith(term, usual.shards),
      ]);
      const scores = add(exact);
      if (quoted) return scores.size || !isCompound ? scores : addParts(scores);

      // SOME_FLAG and PROGRAM_SOME_FLAG are how the environment spells --some-flag.
      if (/^[A-Z\d]+(_[A-Z\d]+)+$/.test(text)) {
        for (const from of [0, 1]) add(await exactly(`--${parts.slice(from).join("-")}`), INFLECTION, scores);
      }
      const isKnown = scores.size > 0;
      add(await formsOf(term), INFLECTION, scores);

      // 3.5.7 is not the start of 3.5.70, but an unknown CVE-2023-27 is the start of something.
      const numberIsWhole = /\d$/.test(term) && (isKnown || /^[\d.]+$/.test(term));
      const wantsAll = !isWhole && (lenient || scores.size <= RARE || !isKnown);
      const longer = (wantsAll ? await startingWith(term) : nearby).filter(
        (key) => !/[+=]/.test(key.text) && !(numberIsWhole && /\d/.test(key.text[term.length])),
      );
      add(longer, isKnown && (isCompound || isFlag) ? LONGER_IDENTIFIER : COMPLETION, scores);
      // A note may leave out the dashes, or name the key of the config file.
      if (isFlag && (lenient || isWhole || !isKnown)) {
        for (const other of [term.slice(2), parts.join("")]) {
          if (isCompound || !isKnown) add(await exactly(other), BY_PARTS, scores);
        }
      }

      const mayBeTypo = !scores.size || (scores.size <= RARE && (lenient || (isKnown && !isCompound)));
      if (mayBeTypo && !word.isSpelled && term.length >= MIN_CORRECTED && /\p{L}{3}/u.test(term)) {
        await almanac.use("search-loose");
        const keys = await finder.respell(index, text, lenient ? 0 : scores.size);
        corrections.set(text, keys.length ? [...exact, ...keys] : []);
        add(inflections(keys), COMPLETION, scores);
      }
      // "read-only" is also written "read only".
      const isHyphenated = !isWhole && /^[a-z]+(-[a-z]+)+$/.test(term);
      return isCompound && !word.isAlone && (!scores.size || (isHyphenated && (lenient || scores.size <= ESTABLISHED)))
        ? addParts(scores)
        : scores;
    }

    /** @type {SearchMatcher["versions"]} */
    const versions = (from, to) =>
      index.between(`:version:${finder.sortableVersion(from) || "A"}`, `:version:${finder.sortableVersion(to)}\uffff`);

    return {
      terms,
      corrections,
      add,
      formsOf,
      versions,

      async word(word, position, words) {
        const { text, quoted, codePoint } = word;
        if (quoted) return match(word);
        const [before, after] = [words[position - 1]?.text, words[position + 1]?.text];
        const [scores, listed, ...joined] = await Promise.all([
          match(word, !after),
          // Beside other words, a version also stands for the notes of that version.
          (before || after) && !word.isSpelled && /^v?\d+\.\d/i.test(text) ? versions(text, text) : [],
          // "load balancer" is also written "loadbalancer".
          ...[before && before + text, after && text + after].map((pair) =>
            pair && /^\p{L}+$/u.test(pair) ? exactly(finder.term(pair)) : [],
          ),
        ]);
        if (codePoint !== undefined) {
          for (const row of finder.rowsOf(await index.ranges(), codePoint)) raise(scores, row, CODE_POINT);
        }
        return add(inflections(joined.flat()), COMPLETION, add(listed, IN_VERSION, scores));
      },
    };
  };
})();
