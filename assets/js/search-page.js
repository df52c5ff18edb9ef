// The results page. The query is its only state besides the page number: the controls read and edit its filters.
(() => {
  const { almanac } = window;
  const { element, searchUI } = almanac;

  const PAGE_SIZE = 20;

  const form = /** @type {HTMLFormElement} */ (document.querySelector(".search-form"));
  const { q: input, from, to } = /** @type {Record<string, HTMLInputElement>} */ (/** @type {unknown} */ (form));
  const selects = [...form.querySelectorAll("select")];
  const [status, list, pager] = [".search-status", ".search-results", ".search-pager"].map(
    (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)),
  );

  let page = 1;

  /** @param {number} number */
  function addressOf(number) {
    const address = new URL(location.href);
    const state = new URLSearchParams(input.value.trim() ? { q: input.value } : {});
    if (number > 1) state.set("page", String(number));
    const reading = almanac.finder.versionRead();
    if (reading) state.set("reading", reading);
    address.search = String(state);
    return address.href;
  }

  const search = searchUI.searcher(input, status, (reply) => {
    const pages = Math.ceil((reply?.total ?? 0) / PAGE_SIZE);
    if (page > pages && pages) return show(pages);
    list.replaceChildren(...(reply?.results.map((result) => element("li", {}, searchUI.link(result, reply))) ?? []));
    /** @param {number} number @param {string} rel @param {string} text */
    const step = (number, rel, text) =>
      number < 1 || number > pages
        ? element("span")
        : element("a", { class: "button", rel, href: addressOf(number) }, text);
    const place = element("span", {}, reply?.estimated ? `Page ${page}` : `Page ${page} of ${pages}`);
    pager.replaceChildren(step(page - 1, "prev", "Previous"), place, step(page + 1, "next", "Next"));
    pager.hidden = pages < 2;
  });

  /** @param {number} number */
  function show(number) {
    page = number;
    const address = addressOf(page);
    // Safari throws when the address changes too often. The next change catches up.
    try {
      history.replaceState(null, "", address);
    } catch {}
    showFilters();
    search({ limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE });
  }

  /** @param {string} facet */
  const filtersOf = (facet) => almanac.finder.tokens(input.value).filter((t) => t.facet === facet && !t.negated);

  function showFilters() {
    /** @param {string} text */
    const key = (text) => almanac.finder.terms(text).join("-");
    for (const select of selects) {
      const typed = filtersOf(select.name)
        .map(({ text }) => text)
        .join(",");
      select.querySelector("[data-typed]")?.remove();
      const option =
        [...select.options].find(({ value }) => key(value) === key(typed)) ??
        select.appendChild(element("option", { "data-typed": "" }, typed));
      option.selected = true;
    }
    const [low, high = low] = (filtersOf("version")[0]?.text ?? "").split("..");
    [from.value, to.value] = [low, high];
  }

  /** @param {string} facet @param {string} value */
  function setFilter(facet, value) {
    const kept = almanac.finder.tokens(input.value).filter((token) => token.facet !== facet || token.negated);
    const added = value ? [`${facet}:${value.includes(" ") ? `"${value}"` : value}`] : [];
    // A quotation that is still open would swallow the filter.
    const closed = kept.map(({ source, quoted }) => (quoted ? source.replace(/[^"”]$/, '$&"') : source));
    input.value = [...closed, ...added].join(" ");
    show(1);
  }

  function restore() {
    const state = new URLSearchParams(location.search);
    input.value = state.get("q")?.replace(/[\r\n]+/g, " ") ?? "";
    show(Math.max(Number.parseInt(state.get("page") ?? "", 10) || 1, 1));
  }

  input.addEventListener("input", () => show(1));
  for (const select of selects) select.addEventListener("change", () => setFilter(select.name, select.value));
  for (const field of [from, to]) {
    field.addEventListener("change", () => {
      const [low, high] = [from.value.trim(), to.value.trim()];
      setFilter("version", low === high ? low : `${low}..${high}`);
    });
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    show(1);
  });
  restore();
  if (!input.value) input.focus();
})();
