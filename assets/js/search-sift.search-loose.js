// Drops ranked results for what postings do not tell: phrases, repositories, and other versions of the same section.
(() => {
  const { finder } = window.almanac;

  /** How many results are loaded at a time to look for a phrase. */
  const PHRASE_BATCH = 40;
  // The bits of a level under the key ":copy".
  const IS_VARIANT = 1;
  const IS_LATEST = 2;

  finder.sift = async (index, query, ranked, enough) => {
    const once = index.hasCopies ? await eachSectionOnce(index, ranked) : ranked;
    const meant = query.repository || query.isProposal ? await keepAddressed(index, once, query) : once;
    return checkPhrases(index, meant, query.phrases, enough);
  };

  /**
   * Keeps one wording of each section: that of the version being read, or else the newest that matches.
   * Sections that match only in other versions go last.
   * @param {SearchIndex} index
   * @param {number[]} ranked
   */
  async function eachSectionOnce(index, ranked) {
    const version = finder.versionRead();
    const [copies, inVersion] = await Promise.all(
      [":copy", `:copy:${finder.terms(version ?? "").join("-")}`].map(
        async (text) => new Map((await index.exactly(text)).flatMap(index.postings)),
      ),
    );
    /** @param {number} result */
    const isCurrent = (result) => (inVersion.size ? inVersion.has(result) : (copies.get(result) ?? 0) & IS_LATEST);
    const found = new Set(ranked);
    const chosen = new Set();
    /** The wordings of one section that match, oldest first. @type {number[]} */
    let wordings = [];
    for (const [result, level] of copies) {
      if (found.has(result)) wordings.push(result);
      if (level & IS_VARIANT) continue;
      chosen.add(wordings.find(isCurrent) ?? wordings.at(-1));
      wordings = [];
    }
    return [
      ...ranked.filter((result) => !copies.has(result) || (chosen.has(result) && isCurrent(result))),
      ...ranked.filter((result) => chosen.has(result) && !isCurrent(result)),
    ];
  }

  /**
   * Drops the pull requests that only share an address's number: it is of another repository, or a proposal's.
   * @param {SearchIndex} index
   * @param {number[]} ranked
   * @param {SearchQuery} query
   */
  async function keepAddressed(index, ranked, { repository, words }) {
    const number = Number(words[0]?.text);
    if (words.length > 1 || !number) return ranked;
    const rows = await Promise.all(ranked.slice(0, PHRASE_BATCH).map(index.result));
    return ranked.filter((_, i) => {
      if (!rows[i]?.prs.includes(number)) return true;
      const own = index.repositories.find(([project]) => project === rows[i].project)?.[1];
      // People shorten kubernetes/kubernetes to k/k.
      return repository && (own ?? repository).startsWith(repository);
    });
  }

  /**
   * The index holds no positions, so phrases are looked for in the results' text, until there are enough.
   * @param {SearchIndex} index
   * @param {number[]} ranked
   * @param {SearchToken[]} phrases
   * @param {number} enough
   */
  async function checkPhrases(index, ranked, phrases, enough) {
    if (!phrases.length) return { ranked };
    const kept = [];
    while (ranked.length && kept.length <= enough) {
      const batch = ranked.splice(0, PHRASE_BATCH);
      const results = await Promise.all(batch.map(index.result));
      kept.push(...batch.filter((_, i) => phrases.every(({ text, negated }) => holds(results[i], text) !== negated)));
    }
    return { ranked: kept, unchecked: ranked.length };
  }

  /** @param {SearchRow} result @param {string} phrase */
  function holds({ title, text }, phrase) {
    return [finder.term, finder.parts].some((cut) => {
      /** @param {string} some */
      const spaced = (some) => ["", ...finder.words(some).flatMap(([word]) => cut(word)), ""].join(" ");
      return spaced(`${title} ${text}`).includes(spaced(phrase));
    });
  }
})();
