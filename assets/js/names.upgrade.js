// Finds the names in pasted text, and those names in notes. internal/upgrade/names.go says how; its testdata/names.json holds both to it.
(() => {
  const { upgrade } = window.almanac;

  const PASTED_WORD = /(\/?)(--?[A-Za-z][\w.-]*\w|--?[A-Za-z]|\w[\w-]*)(["']?[ \t]*=|["']:|[ \t]*:(?:\s|$))?/g;
  const HUMP = /[a-z0-9][A-Z]|[A-Z][A-Z][a-z]|\w[-_.]\w/;
  const MAX_PHRASE = 6;

  /** @param {string} name */
  const nameKey = (name) => name.replace(/[-_.]/g, "").toLowerCase();

  upgrade.pastedNames = (pasted) => {
    const found = [...pasted.replace(/(^|[ \t])#.*/gm, "").matchAll(PASTED_WORD)];
    const isFlag = (/** @type {number} */ i) => found[i]?.[2].startsWith("-");
    const isKey = (/** @type {number} */ i) => found[i]?.[3];
    const seen = new Set();
    const names = found.flatMap(([, slash, word], i) => {
      const isDashed = word.includes("-") && !slash && !isKey(i - 1) && !isFlag(i - 1) && !isFlag(i + 1);
      const isName = isFlag(i) || isKey(i) || isDashed || /[_A-Z]/.test(word);
      return isName && /[a-z]/i.test(word) && !seen.has(nameKey(word)) && seen.add(nameKey(word)) ? word : [];
    });
    return names.length === 1
      ? names
      : names.filter((name) => nameKey(name) !== "featuregates" && name !== "apiVersion");
  };

  /** @param {Upgrade.Note} note */
  function wordsOf({ title, html }) {
    const text = html.replace(/<\/?(?:a|code|em|strong|b|i|span|del|kbd|sub|sup)\b[^>]*>/g, "");
    return `${title} ${text.replace(/<[^>]*>|&#?\w+;/g, " ")}`.match(/[\w-]+/g) ?? [];
  }

  upgrade.nameFinder = (names) => {
    /** @type {Map<string, string[]>} */
    const byKey = new Map();
    for (const name of names) {
      const isVariable = name.includes("_") && name === name.toUpperCase();
      for (const spelling of isVariable ? [name, `-${name.slice(name.indexOf("_") + 1)}`] : [name]) {
        const keys = [`-${nameKey(spelling)}`];
        if (HUMP.test(spelling)) keys.push(nameKey(spelling), `${nameKey(spelling)}s`);
        else if (/^[A-Z]/.test(spelling)) keys.push(`=${spelling}`);
        for (const key of keys) byKey.set(key, [...(byKey.get(key) ?? []), name]);
      }
    }
    return (note) => {
      if (names.length === 0) return [];
      const words = wordsOf(note);
      const keys = words.map(nameKey);
      /** @type {Set<string>} */
      const found = new Set();
      const look = (/** @type {string} */ key) => {
        for (const name of byKey.get(key) ?? []) found.add(name);
      };
      for (const [i, word] of words.entries()) {
        look(`=${word}`);
        if (word.startsWith("-") || HUMP.test(word)) look(`-${keys[i]}`);
        let phrase = "";
        for (const key of keys.slice(i, i + MAX_PHRASE)) {
          phrase += key;
          look(phrase);
        }
      }
      return [...found];
    };
  };
})();
