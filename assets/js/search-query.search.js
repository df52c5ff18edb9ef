// Reads a query. Words are cut and folded as in Go; internal/search/testdata/words.json tests both.
(() => {
  const { finder, facets } = window.almanac;

  const IDEOGRAPH = "[\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}\\p{sc=Hang}\u30fc]";
  const LETTERS = `(?:(?!${IDEOGRAPH})[\\p{L}\\p{N}\\p{M}_])+`;
  const WORD = RegExp(`${IDEOGRAPH}+|(?:(?<![\\w-])--)?${LETTERS}(?:[-./]${LETTERS})*`, "gu");
  const DOTTED_NUMBER = /v?(\d+(?:\.\d+)+)/;
  const MARK_OR_HUMP = /[-./_]|(?<=[a-z])(?=[A-Z])|(?<=\w)(?=[A-Z][a-z]{2})/;
  // "--flag" and "-f" are what people search for, not exclusions.
  const FACET = ["version", ...facets.map(({ name }) => name)].join("|");
  const TOKEN = RegExp(`(-(?!-\\w|\\w\\b|\\s))?(?:(${FACET}):(?=\\S))?(?:["“]([^"”]*)["”]?|(\\S+))`, "gi");
  const PULL_REQUEST_URL = /https?:\S*\/(?:pull|merge_requests)\/(\d+)\S*/g;

  /** Each word costs a request, and a pasted log can have thousands. */
  const MAX_WORDS = 32;

  /** @param {string} word */
  const fold = (word) =>
    word
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, "")
      .toLowerCase()
      .replaceAll("\u03c2", "\u03c3")
      .normalize();

  const ideograph = RegExp(IDEOGRAPH, "u");
  finder.isIdeographic = (word) => ideograph.test(word);
  finder.words = (text) => [...text.matchAll(WORD)];
  finder.term = (word) => fold(word).replace(/^v(?=\d+\.\d)/, "");
  finder.terms = (text) => finder.words(text).map(([word]) => finder.term(word));

  finder.parts = (word) => {
    if (finder.isIdeographic(word)) {
      const characters = [...fold(word)];
      return characters.slice(0, characters.length - 1 || 1).map((first, i) => first + (characters[i + 1] ?? ""));
    }
    return word
      .split(DOTTED_NUMBER)
      .flatMap((piece, i) => (i % 2 ? piece : piece.split(MARK_OR_HUMP)))
      .filter(Boolean)
      .map(fold);
  };

  finder.sortableVersion = (text) =>
    fold(text)
      .replace(/^\D*(?=\d)|\.[x*]$|\+.*/g, "")
      .replace(/^\d+\.\d+(?=[-_.]?[a-z])/, "$&.0")
      .replace(/0*(\d+)|([a-z]+)|./g, (_, number, word) =>
        number ? String.fromCharCode(64 + number.length) + number : word ? `-${word}` : "",
      );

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
    const query = { words: [], name: "", phrases: [], excluded: [], filters: [] };
    for (const token of finder.tokens(source.replace(PULL_REQUEST_URL, "$1"))) {
      const { text, quoted, negated } = token;
      const words = finder.words(text).flatMap(([word]) => (finder.isIdeographic(word) ? finder.parts(word) : word));
      const hex = /^u\+([\da-f]{2,6})\W*$/i.exec(text)?.[1];
      if (token.facet) {
        for (const value of quoted ? [text] : text.split(",")) if (value) query.filters.push({ ...token, text: value });
      } else if (negated) {
        if (words.length > 1) query.phrases.push(token);
        else query.excluded.push(...words);
      } else if (hex) {
        query.words.push({ text: hex, codePoint: Number(`0x${hex}`) });
      } else {
        if (quoted && words.length > 1) query.phrases.push(token);
        query.words.push(...words.map((word) => ({ text: word, quoted })));
        for (const term of finder.terms(text)) query.name += `${term}+`;
      }
    }
    query.words.splice(MAX_WORDS);
    return query;
  };
})();
