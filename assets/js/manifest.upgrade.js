// Holds the kinds of a pasted manifest against the target. The text never leaves the page.
(() => {
  const { upgrade } = window.almanac;

  /**
   * @param {any} value an object, a list of them, or a List
   * @returns {Upgrade.Pasted[]}
   */
  function objectsInJSON(value) {
    if (Array.isArray(value)) return value.flatMap(objectsInJSON);
    if (Array.isArray(value?.items)) return objectsInJSON(value.items);
    return value?.kind || value?.apiVersion
      ? [{ apiVersion: `${value.apiVersion ?? ""}`, kind: `${value.kind ?? ""}` }]
      : [];
  }

  const KEY = /(?:^|[{,])\s*["']?(apiVersion|kind|items)["']?\s*:\s*["']?([\w./-]*)/g;

  /**
   * Reads only the keys at the top of a document and of a List's items: deeper ones refer to other objects.
   * @param {string[]} lines
   * @param {number} offset of the first among all lines
   * @returns {Upgrade.Pasted[]}
   */
  function objectsInYAML(lines, offset) {
    const indents = lines.map((line) => (/^\s*(#|$)/.test(line) ? Infinity : line.search(/\S/)));
    const top = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
    const starts = [...lines.keys()].filter((i) => indents[i] === top);
    /** @param {number} at among starts @param {number} [until] */
    const block = (at, until = at + 1) => lines.slice(starts[at], starts[until]);
    if (starts.length > 0 && starts.every((i) => /^\s*-(\s|$)/.test(lines[i]))) {
      return starts.flatMap((start, at) =>
        objectsInYAML(block(at).with(0, lines[start].replace("-", " ")), offset + start),
      );
    }
    const object = { apiVersion: "", kind: "", line: 0 };
    for (const [at, start] of starts.entries()) {
      const line = lines[start];
      for (const { 1: key, 2: value, index } of line.matchAll(KEY)) {
        if (index > top && !line.trimStart().startsWith("{")) break;
        if (key === "items") {
          const until = starts.findIndex((i, later) => later > at && !/^\s*-(\s|$)/.test(lines[i]));
          const items = objectsInYAML(block(at, until < 0 ? starts.length : until).slice(1), offset + start + 1);
          if (items.length > 0) return items;
        } else {
          object[/** @type {"apiVersion" | "kind"} */ (key)] ||= value;
          object.line ||= offset + start + 1;
        }
      }
    }
    return object.line > 0 ? [object] : [];
  }

  upgrade.pastedObjects = (pasted) => {
    const text = pasted.replace(/^\uFEFF/, "");
    try {
      return objectsInJSON(JSON.parse(text));
    } catch {
      const lines = text.split(/\r?\n/);
      const cuts = [-1, ...[...lines.keys()].filter((i) => /^(---|\.\.\.)(\s|$)/.test(lines[i]))];
      return cuts.flatMap((cut, i) => objectsInYAML(lines.slice(cut + 1, cuts[i + 1]), cut + 1));
    }
  };

  upgrade.checkManifest = async ({ project, to }, pasted) => {
    const objects = upgrade.pastedObjects(pasted);
    if (objects.length === 0) {
      const message = "The text has an apiVersion, but its objects could not be read here.";
      return /\bapiVersion["']?\s*:/.test(pasted) ? [{ severity: "unchecked", message }] : [];
    }
    const kinds = project.kinds ? await upgrade.loadKinds(project.kinds) : new Map();
    return objects.map(({ apiVersion, kind, line }) => {
      if (!apiVersion || !kind)
        return { line, severity: "unchecked", message: "This object's apiVersion or kind could not be read." };
      /** @type {Upgrade.Verdict[] | undefined} */
      const verdicts = kinds.get(`${apiVersion} ${kind}`) ?? kinds.get(apiVersion);
      const verdict = verdicts?.findLast(
        ([first]) => !first || (project.byVersion.get(first)?.order ?? Infinity) <= to.order,
      );
      if (!verdict)
        return {
          line,
          severity: "unchecked",
          message: `${apiVersion} ${kind} is in no API description of ${project.title}.`,
        };
      return { line, severity: verdict[1], message: verdict[2], url: verdict[3] };
    });
  };
})();
