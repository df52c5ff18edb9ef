// The little of search that every page carries. The rest loads when someone searches.
(() => {
  const { almanac } = window;

  almanac.searchFiles = new Map();
  almanac.searchFile = (content) => almanac.searchFiles.set(document.currentScript?.getAttribute("src") ?? "", content);

  almanac.search = async (query, options) => {
    await Promise.all([almanac.use("search"), almanac.load("search/index.js")]);
    return almanac.finder.run(query, options);
  };

  /** What is typed while the dialog's script loads, or undefined. @type {string | undefined} */
  let early;

  /** @param {Event} event */
  const open = async (event) => {
    event.preventDefault();
    early ??= "";
    try {
      await almanac.use("search-ui");
      almanac.searchUI.openDialog(early ?? "");
    } catch {
      location.href = `${almanac.root}search.html`;
    }
    early = undefined;
  };

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const command = event.ctrlKey || event.metaKey;
    const typing = /** @type {Element} */ (target).matches?.(":read-write,select");
    if (early !== undefined && !command && key.length === 1) {
      event.preventDefault();
      early += key;
    } else if (command ? key === "k" : key === "/" && !typing) {
      open(event);
    }
  });

  addEventListener("click", (event) => {
    const wantsPage = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!wantsPage && /** @type {Element} */ (event.target).closest?.("[data-search]")) open(event);
  });
})();
