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
  /** U+00DF, or bare hex that cannot be a word or a pull request: 00DF, 1F600. */
  const CODE_POINT = /(?<=^u\+)[\da-f]{2,6}\b|^(?=0|\d.*[a-f]|[a-f]+\d)[\da-f]{4,5}$/i;
  /** Signs of a program's output, an address, a flag with one dash, or a question. */
  const MAY_BE_PASTED =
    /:[\s/"v\d]|[?={]|\w#|\/(pull|issues)|(^|\s)-\w|\b(how|wh\w+|can|do|does|is|are|my|un\w+|not?)\s|removed/i;

  /** Each word costs a request, and a quotation can have thousands. */
  const MAX_WORDS = 32;
  const MAX_TYPED_LENGTH = 200;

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

  finder.searchWords = (text) =>
    finder.words(text).flatMap(([word]) => (finder.isIdeographic(word) ? finder.parts(word) : word));

  finder.MAX_TYPED = 6;
  finder.isTyped = (source) =>
    source.length < MAX_TYPED_LENGTH && !MAY_BE_PASTED.test(source) && finder.words(source).length <= finder.MAX_TYPED;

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
})();
