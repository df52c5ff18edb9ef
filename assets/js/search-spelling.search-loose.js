// Finds what a misspelt word was meant to be.
(() => {
  const { finder } = window.almanac;

  const MAX_CORRECTIONS = 3;
  const MAX_SHARDS = 6;
  /** So many characters of an identifier are taken to be right, unless it has parts to correct. */
  const SURE_START = 5;
  /** A word this long may have two typos. */
  const LONG = 8;
  /** A word that the site has is a typo only if its neighbour is this many times as common. */
  const COMMONER = 20;

  /** @param {string} text */
  const reverse = (text) => [...text].reverse().join("");

  /**
   * Reports whether so many characters are added, dropped, changed or swapped with the next, at most.
   * @param {string} a
   * @param {string} b
   * @param {number} edits
   * @returns {boolean}
   */
  function isNear(a, b, edits) {
    if (a === b) return true;
    if (!edits || Math.abs(a.length - b.length) > edits) return false;
    let i = 0;
    while (a[i] === b[i]) i++;
    const [x, y] = [a.slice(i), b.slice(i)];
    return [
      [x.slice(1), y.slice(1)],
      [x.slice(1), y],
      [x, y.slice(1)],
      [x.slice(1, 2) + x.slice(0, 1) + x.slice(2), y],
    ].some(([p, q]) => isNear(p, q, edits - 1));
  }

  /** @param {string} text */
  const digits = (text) => text.replace(/\D/g, "");

  /**
   * One edit leaves the first half of a word or its last letters as they were. Numbers are never typos.
   * @param {SearchIndex} index
   * @param {string} term
   * @param {number} edits
   */
  async function neighbours(index, term, edits) {
    const half = Math.ceil(term.length / 2);
    // Only short plain words are in the dictionary backwards.
    const isPlain = /^\p{L}{1,14}$/u.test(term);
    const [forwards, backwards] = await Promise.all([
      index.startingWith(term.slice(0, isPlain ? half + 1 - edits : Math.min(half, SURE_START)), MAX_SHARDS),
      isPlain ? index.startingWith(`~${reverse(term.slice(half + edits))}`, MAX_SHARDS) : [],
    ]);
    const texts = new Set([...forwards.map((key) => key.text), ...backwards.map((key) => reverse(key.text.slice(1)))]);
    const near = [...texts].filter(
      (text) => text !== term && !/[+=]/.test(text) && digits(text) === digits(term) && isNear(term, text, edits),
    );
    return (await Promise.all(near.map(index.exactly))).flat();
  }

  /**
   * Corrects one part of an identifier at a time: --contianer-runtime.
   * @param {SearchIndex} index
   * @param {string} term
   * @param {string[]} parts
   */
  async function respellParts(index, term, parts) {
    for (const part of parts.filter((text) => /^\p{L}{4,}$/u.test(text))) {
      const count = (await index.exactly(part)).flatMap(index.postings).length;
      if (count > COMMONER) continue;
      const meant = await finder.respell(index, part, 0);
      const keys = (await Promise.all(meant.map(({ text }) => index.exactly(term.replace(part, text))))).flat();
      if (keys.length) return keys;
    }
    return [];
  }

  finder.correctionsUsed = ({ corrections, add }, results) =>
    [...corrections].flatMap(([typed, keys]) => {
      const used = keys.filter((key) => {
        const scores = add(key.family);
        return results.some((result) => scores.has(result));
      });
      const texts = used.map((key) => key.text);
      return texts.some((text) => text !== finder.term(typed)) ? [[typed, texts]] : [];
    });

  finder.respell = async (index, word, count) => {
    const term = finder.term(word);
    const parts = finder.parts(word);
    let keys = await neighbours(index, term, 1);
    if (!keys.length && !count && parts[0] !== term) keys = await respellParts(index, term, parts);
    if (!keys.length && !count && term.length >= LONG) keys = await neighbours(index, term, 2);
    /** @param {SearchKey} key */
    const size = (key) => index.postings(key).length;
    return keys
      .filter((key) => size(key) >= count * COMMONER)
      .sort((a, b) => size(b) - size(a))
      .slice(0, MAX_CORRECTIONS);
  };
})();
