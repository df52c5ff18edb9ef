// Reads a query of plain words. They are cut and folded as in Go; internal/search/testdata/words.json tests both.
(() => {
  const { finder } = window.almanac;

  const IDEOGRAPH = "[\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}\\p{sc=Hang}\u30fc]";
  const LETTERS = `(?:(?!${IDEOGRAPH})[\\p{L}\\p{N}\\p{M}_])+`;
  const WORD = RegExp(`${IDEOGRAPH}+|(?:(?<![\\w-])--)?${LETTERS}(?:[-./]${LETTERS})*`, "gu");
  const DOTTED_NUMBER = /v?(\d+(?:\.\d+)+)/;
  const MARK_OR_HUMP = /[-./_]|(?<=[a-z])(?=[A-Z])|(?<=\w)(?=[A-Z][a-z]{2})/;
  /** Signs of an operator, a program's output, an address, a question or a code point. */
  const NOT_PLAIN =
    /[:?={"“+]|\w#|\/(pull|issues)|(^|\s)-\w|\b(how|wh\w+|can|do|does|is|are|my|un\w+|not?)\s|removed|^\s*((?![1-9]\d*\b)[\da-f]{4,5}|\S)\s*$/iu;
  const MAX_PLAIN_LENGTH = 200;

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

  finder.searchWords = (text) =>
    finder.words(text).flatMap(([word]) => (finder.isIdeographic(word) ? finder.parts(word) : word));

  finder.nameOf = (text) => `${finder.terms(text).join("+")}+`;

  finder.MAX_TYPED = 6;
  finder.readPlain = (source) => {
    if (source.length > MAX_PLAIN_LENGTH || NOT_PLAIN.test(source)) return;
    const words = finder.searchWords(source).map((text) => ({ text }));
    if (words.length <= finder.MAX_TYPED) return { words, name: finder.nameOf(source), phrases: [], filters: [] };
  };
})();
