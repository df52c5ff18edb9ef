// Finds the results that one word or filter of a query matches, and how well.
(() => {
  const { finder } = window.almanac;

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
  const COMPLETE = { length: 4, shards: 2 };
  const COMPLETE_LAST = { length: 3, shards: 4 };
  const MIN_CORRECTED = 5;
  const MAX_CORRECTIONS = 3;
  const MAX_SHARDS = 24;
  /** A word that so few results have may be a typo that the notes made too. */
  const RARE = 4;
  /** A hyphenated word that more results have is a name, with one spelling. */
  const ESTABLISHED = 50;

  /** A guess at the stem of a word that the site lacks. @param {string} word */
  const stub = (word) => word.replace(/(?<=...)(ie[sd]|ings?|e[sd]?|s|y)$/, "").replace(/(?<=..(.))\1$/, "");

  /** @param {string} text */
  const reverse = (text) => [...text].reverse().join("");

  /**
   * Reports whether one character is added, dropped, changed or swapped with the next. Numbers are never typos.
   * @param {string} a
   * @param {string} b
   */
  function isTypo(a, b) {
    if (a === b || a.replace(/\D/g, "") !== b.replace(/\D/g, "")) return false;
    let i = 0;
    while (a[i] === b[i]) i++;
    const [x, y] = [a.slice(i), b.slice(i)];
    return x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1) || x[1] + x[0] + x.slice(2) === y;
  }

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
    /** @type {Set<string>} */
    const terms = new Set();
    /** @type {Map<string, SearchKey[]>} */
    const corrections = new Map();

    /** @param {string} text */
    const exactly = (text) => index.between(text, text);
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
        index.eachPosting(key, (result, level) => raise(scores, result, worth * (1 + ((level + 3) / 10) ** 2)));
      }
      return scores;
    }

    /** The inflections of a term, even of one that the site lacks. @param {string} term */
    async function formsOf(term) {
      const keys = await exactly(term);
      if (keys.length) return inflections(keys);
      const root = stub(term);
      return inflections((await startingWith(root)).filter((key) => stub(key.text) === root));
    }

    /** One edit leaves the first half of a word or its last letters as they were. @param {string} term */
    async function respellings(term) {
      const half = Math.ceil(term.length / 2);
      const [forwards, backwards] = await Promise.all([
        startingWith(term.slice(0, half)),
        index.startingWith(`~${reverse(term.slice(half + 1))}`, MAX_SHARDS),
      ]);
      const texts = new Set([
        ...forwards.map((key) => key.text),
        ...backwards.map((key) => reverse(key.text.slice(1))),
      ]);
      const keys = await Promise.all(
        [...texts].filter((text) => !text.endsWith("+") && isTypo(term, text)).map(exactly),
      );
      return keys
        .flat()
        .sort((a, b) => b.postings.length - a.postings.length)
        .slice(0, MAX_CORRECTIONS);
    }

    /**
     * @param {string} word
     * @param {boolean} [quoted]
     * @param {boolean} [last]
     * @returns {Promise<SearchScores>}
     */
    async function match(word, quoted, last) {
      const term = finder.term(word);
      const parts = finder.parts(word);
      const isCompound = parts.length > 1;
      const isFlag = word.startsWith("--");
      /** @param {SearchScores} scores */
      const addParts = async (scores) => addCommon(scores, await Promise.all(parts.map((part) => match(part, quoted))));

      // Asking for the usual completions now saves a round trip.
      const usual = last ? COMPLETE_LAST : COMPLETE;
      const [exact, nearby] = await Promise.all([
        exactly(term),
        quoted || term.length < usual.length ? [] : index.startingWith(term, usual.shards),
      ]);
      const scores = add(exact);
      const isKnown = scores.size > 0;
      if (quoted) return isKnown || !isCompound ? scores : addParts(scores);

      add(await formsOf(term), INFLECTION, scores);
      const isRare = scores.size <= RARE;

      // 3.5.7 is not the start of 3.5.70, but an unknown CVE-2023-27 is the start of something.
      const numberIsWhole = /\d$/.test(term) && (isKnown || /^[\d.]+$/.test(term));
      const longer = (lenient || isRare || !isKnown ? await startingWith(term) : nearby).filter(
        ({ text }) => !text.endsWith("+") && !(numberIsWhole && /\d/.test(text[term.length])),
      );
      add(longer, isKnown && (isCompound || isFlag) ? LONGER_IDENTIFIER : COMPLETION, scores);
      if (isFlag && (lenient || !isKnown)) add(await exactly(term.slice(2)), BY_PARTS, scores);

      if (term.length >= MIN_CORRECTED && (!scores.size || (lenient && isRare))) {
        const keys = await respellings(term);
        corrections.set(word, keys);
        add(inflections(keys), COMPLETION, scores);
      }
      // "read-only" is also written "read only".
      const isHyphenated = /^[a-z]+(-[a-z]+)+$/.test(term);
      return isCompound && (!scores.size || (isHyphenated && (lenient || scores.size <= ESTABLISHED)))
        ? addParts(scores)
        : scores;
    }

    /** @param {string} range "1.27" or "1.24.9..1.27", where either end may be missing */
    function versions(range) {
      // Taking ">=1.27" for 1.27 would silently drop the later lines.
      if (/[<>]/.test(range)) return [];
      const [from, to = from] = range.split("..").map(finder.sortableVersion);
      return index.between(`:version:${from || "A"}`, `:version:${to}\uffff`);
    }

    return {
      terms,

      corrections: (results) =>
        [...corrections].flatMap(([typed, keys]) => {
          const used = keys.filter((key) => {
            const scores = add(key.family);
            return results.some((result) => scores.has(result));
          });
          return used.length ? [[typed, used.map((key) => key.text)]] : [];
        }),

      async word({ text, quoted, codePoint }, position, words) {
        if (codePoint !== undefined) {
          const [rows, ...mentions] = await Promise.all([index.rowsOf(codePoint), match("u", true), match(text, true)]);
          return addCommon(new Map(rows.map((row) => [row, CODE_POINT])), mentions);
        }
        if (quoted) return match(text, true);
        const [before, after] = [words[position - 1]?.text, words[position + 1]?.text];
        const [scores, listed, ...joined] = await Promise.all([
          match(text, false, !after),
          // Beside other words, a version also stands for the notes of that version.
          (before || after) && /^v?\d+\.\d/i.test(text) ? versions(text) : [],
          // "load balancer" is also written "loadbalancer".
          ...[before && before + text, after && text + after].map((pair) =>
            pair && /^\p{L}+$/u.test(pair) ? exactly(finder.term(pair)) : [],
          ),
        ]);
        return add(inflections(joined.flat()), COMPLETION, add(listed, IN_VERSION, scores));
      },

      excluded: async (word) => add(await formsOf(finder.term(word))),

      filter: async ({ facet, text }) =>
        add(await (facet === "version" ? versions(text) : exactly(`:${facet}:${finder.terms(text).join("-")}`))),
    };
  };
})();
