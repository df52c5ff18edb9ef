// Loads and decodes the files that package search writes; docs/search.md describes them.
(() => {
  const { almanac } = window;

  const FORMAT = 1;
  const FIRST_DIGIT = 93;
  const FIRST_LEVEL = 35;

  /** @type {Map<string, any>} */
  const decoded = new Map();

  /**
   * @template T
   * @param {string} url
   * @param {(content: any) => T} decode
   * @returns {Promise<T>}
   */
  async function read(url, decode) {
    await almanac.load(url);
    if (!decoded.has(url)) {
      // Some hosts answer with a page where a file is missing.
      const content = almanac.searchFiles.get(almanac.root + url);
      if (!content) throw new Error(`could not load ${url}`);
      decoded.set(url, decode(content));
    }
    return decoded.get(url);
  }

  /** @param {string[]} families */
  const decodeShard = (families) =>
    families.flatMap((line) => {
      /** @type {SearchKey[]} */
      const family = [];
      const fields = line.split(" ");
      for (let i = 0; i < fields.length; i += 2)
        family.push({ text: fields[i], postings: fields[i + 1] ?? "", family });
      return family;
    });

  /**
   * @param {{format: number, folder: string, bounds: string, shelves: {count: number, perBlock: number, weight: number}[]}} root
   * @returns {SearchIndex}
   */
  function decodeRoot({ format, folder, bounds, shelves }) {
    if (format !== FORMAT) throw new Error("this page is older than the search index");
    const base = `search/${folder}/`;

    const starts = [""];
    for (const bound of bounds.match(/\S+/g) ?? []) {
      starts.push(starts[starts.length - 1].slice(0, Number(bound[0])) + bound.slice(1));
    }
    /** @param {string} text */
    const shardOf = (text) => starts.findLastIndex((start) => start <= text);

    let size = 0;
    let blocks = 0;
    const placed = shelves.map((shelf) => {
      const place = { ...shelf, first: size, firstBlock: blocks };
      size += shelf.count;
      blocks += Math.ceil(shelf.count / shelf.perBlock);
      return place;
    });
    /** @param {number} result */
    const shelfOf = (result) => placed[placed.findLastIndex((shelf) => shelf.first <= result)];

    /** @type {SearchIndex["between"]} */
    const between = async (from, to, maxShards = Infinity) => {
      const first = shardOf(from);
      const length = Math.min(shardOf(to) - first + 1, maxShards);
      const shards = await Promise.all(Array.from({ length }, (_, i) => read(`${base}t${first + i}.js`, decodeShard)));
      return shards.flat().filter(({ text }) => text >= from && text <= to);
    };

    return {
      size,
      between,
      startingWith: (prefix, maxShards) => between(prefix, `${prefix}\uffff`, maxShards),
      weight: (result) => shelfOf(result).weight,

      eachPosting({ postings }, visit) {
        for (let i = 0, result = -1, gap = 0; i < postings.length; i++) {
          const code = postings.charCodeAt(i);
          if (code >= FIRST_DIGIT) {
            gap = gap * 32 + code - FIRST_DIGIT;
          } else {
            result += gap + 1;
            gap = 0;
            visit(result, code - FIRST_LEVEL);
          }
        }
      },

      async rowsOf(codePoint) {
        const numbers = await read(`${base}ranges.js`, (/** @type {number[]} */ content) => content);
        const rows = [];
        for (let i = 0, result = 0, last = 0; i < numbers.length; i += 3) {
          const first = last + numbers[i + 1];
          result += numbers[i];
          last = first + numbers[i + 2];
          if (first <= codePoint && codePoint <= last) rows.push(result);
        }
        return rows;
      },

      async result(result) {
        const { first, firstBlock, perBlock } = shelfOf(result);
        const block = await read(`${base}r${firstBlock + Math.floor((result - first) / perBlock)}.js`, (rows) => rows);
        const [url, text, title, action, kind, project, document, versions, prs] = block[(result - first) % perBlock];
        return { url, text, title, action, kind, project, document, versions: [...versions], prs: [...prs] };
      },
    };
  }

  almanac.finder.open = (url) => read(url, decodeRoot);
})();
