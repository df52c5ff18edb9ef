// Loads and decodes the files that package search writes; docs/search-index.md describes them.
(() => {
  const { almanac } = window;

  const FORMAT = 2;
  const FIRST_DIGIT = 93;
  const FIRST_LEVEL = 35;
  const BLOCKS_PER_LIST = 48;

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

  /** @type {typeof read} */
  const readPart = (name, decode) => read(`search/parts/${name}.js`, decode);

  /** @param {string} text */
  const fields = (text) => text.split(" ");

  /** @param {string[]} families */
  const decodeShard = (families) =>
    families.map(fields).flatMap((line) => {
      /** @type {SearchKey[]} */
      const family = [];
      for (let i = 0; i < line.length; i += 2) family.push({ text: line[i], postings: line[i + 1] ?? "", family });
      return family;
    });

  /**
   * Names the first few files that hold keys from one text to another.
   * @param {string[]} files bounds and names by turns
   * @param {string} from
   * @param {string} to
   * @param {number} most
   */
  const filesBetween = (files, from, to, most) =>
    files.filter((_, i) => i % 2 && files[i - 1] <= to && !(files[i + 1] <= from)).slice(0, most);

  /**
   * @param {SearchRoot} root
   * @returns {SearchIndex}
   */
  function decodeRoot({ format, size, shards, shelves, ranges, hasCopies, repositories }) {
    if (format !== FORMAT) throw new Error("this page is older than the search index");

    let next = 0;
    const blockLists = shelves.flatMap(({ lists, perBlock, weight }) =>
      fields(lists).map((name) => {
        const first = next;
        next += perBlock * BLOCKS_PER_LIST;
        return { name, first, perBlock, weight };
      }),
    );
    /** @param {number} result */
    const listOf = (result) => blockLists[blockLists.findLastIndex(({ first }) => first <= result)];

    /** @type {SearchIndex["between"]} */
    const between = async (from, to, maxShards = Infinity) => {
      const lists = await Promise.all(
        filesBetween(fields(shards), from, to, maxShards).map((n) => readPart(n, fields)),
      );
      const keys = await Promise.all(
        filesBetween(lists.flat(), from, to, maxShards).map((name) => readPart(name, decodeShard)),
      );
      return keys.flat().filter(({ text }) => text >= from && text <= to);
    };

    return {
      size,
      hasCopies,
      repositories,
      between,
      exactly: (text) => between(text, text),
      startingWith: (prefix, maxShards) => between(prefix, `${prefix}\uffff`, maxShards),
      weight: (result) => listOf(result).weight,

      postings({ postings }) {
        /** @type {[number, number][]} */
        const pairs = [];
        for (let i = 0, result = -1, gap = 0; i < postings.length; i++) {
          const code = postings.charCodeAt(i);
          if (code >= FIRST_DIGIT) {
            gap = gap * 32 + code - FIRST_DIGIT;
          } else {
            result += gap + 1;
            gap = 0;
            pairs.push([result, code - FIRST_LEVEL]);
          }
        }
        return pairs;
      },

      ranges: async () => (ranges ? readPart(ranges, (numbers) => numbers) : []),

      async result(result) {
        const { name, first, perBlock } = listOf(result);
        const blocks = await readPart(name, fields);
        const rows = await readPart(blocks[Math.floor((result - first) / perBlock)], (content) => content);
        const [url, text, title, action, kind, project, document, versions, prs, ...listings] = structuredClone(
          rows[(result - first) % perBlock],
        );
        return { url, text, title, action, kind, project, document, versions, prs, listings };
      },
    };
  }

  almanac.finder.open = (url) => read(url, decodeRoot);
})();
