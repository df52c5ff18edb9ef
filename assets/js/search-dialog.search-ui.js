// The search dialog: a combobox whose options are the first results.
(() => {
  const { almanac } = window;
  const { element, searchUI } = almanac;

  const LIMIT = 10;
  /** Hosts refuse long addresses, so the link for a longer paste has only the words that were searched. */
  const MAX_LINKED = 1000;

  const input = element("input", {
    type: "search",
    role: "combobox",
    placeholder: "Words, a flag, an error message…",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "search",
    "aria-label": "Search",
    "aria-autocomplete": "list",
    "aria-controls": "_search-options",
    "aria-expanded": "false",
  });
  const close = element("button", { type: "button" }, "Close");
  const status = element("p", { role: "status", class: "search-status" });
  const list = element("div", { id: "_search-options", role: "listbox", "aria-label": "Results", hidden: "" });
  const more = element("a", { href: `${almanac.root}search.html` }, "All results and filters");
  const hints = ['"a phrase"', "-without", "kind:security"].map((hint) => element("code", {}, hint));
  const dialog = element(
    "dialog",
    { class: "search-dialog", "aria-label": "Search" },
    element("div", { class: "search-bar" }, input, close),
    status,
    list,
    element("p", { class: "search-foot" }, more, element("span", {}, ...hints)),
  );

  let selected = -1;
  let searched = Promise.resolve();
  const options = () => [...list.querySelectorAll("a")];

  /** @param {number} index */
  function select(index) {
    selected = index;
    input.removeAttribute("aria-activedescendant");
    options().forEach((option, i) => {
      option.setAttribute("aria-selected", String(i === index));
      if (i !== index) return;
      input.setAttribute("aria-activedescendant", option.id);
      option.scrollIntoView({ block: "nearest" });
    });
  }

  const search = searchUI.searcher(input, status, (reply) => {
    const links = reply?.results.map((result) => searchUI.link(result, reply)) ?? [];
    links.forEach((link, i) => {
      Object.assign(link, { id: `_search-option-${i}`, tabIndex: -1 });
      link.setAttribute("role", "option");
    });
    list.replaceChildren(...links);
    if (input.value.length > MAX_LINKED && reply?.searched.length) linkTo(reply.searched.join(" "));
    list.hidden = !links.length;
    input.setAttribute("aria-expanded", String(!list.hidden));
    select(0);
  });

  /** @param {string} q */
  function linkTo(q) {
    const reading = document.querySelector("[data-version]")?.getAttribute("data-version");
    more.search = q.trim() && String(new URLSearchParams({ q, ...(reading && { reading }) }));
  }

  function update() {
    linkTo(input.value);
    searched = search({ limit: LIMIT });
  }

  input.addEventListener("input", update);

  input.addEventListener("keydown", async (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const count = options().length;
    if (step && count) {
      event.preventDefault();
      select((selected + step + count) % count);
    } else if (event.key === "Escape") {
      // A search field would use the first Escape to clear itself.
      event.preventDefault();
      dialog.close();
    } else if (event.key === "Enter") {
      await searched;
      (options()[selected] ?? more).click();
    }
  });

  // A result can be on this very page, and a click on the backdrop lands on the dialog itself.
  dialog.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    const opensTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (target === dialog || target === close || (target.closest("a") && !opensTab)) dialog.close();
  });

  searchUI.openDialog = (text) => {
    const field = /** @type {HTMLInputElement | null} */ (document.getElementById("_search-query")) ?? input;
    if (field === input && !dialog.open) {
      document.body.append(dialog);
      dialog.showModal();
    }
    field.focus();
    field.select();
    if (text) {
      field.value = text;
      field.dispatchEvent(new Event("input"));
    }
  };
})();
