// Filters a page's notes: OR within a facet, AND across facets, kept in the URL.
// internal/render/filter.go numbers the options, and the sets of options that notes have.
(() => {
  const form = /** @type {HTMLFormElement} */ (document.querySelector("form.filters"));
  const main = /** @type {HTMLElement} */ (form.closest("main"));
  const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
  const { element } = window.almanac;

  /** @param {string} selector @param {ParentNode} within */
  const all = (selector, within = main) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  /** Reads "1 2,3" as [[1, 2], [3]]. */
  const parse = (text = "") => text.split(",").map((list) => list.split(" ").map(Number));
  const format = (n = 0) => n.toLocaleString("en");

  const boxes = /** @type {HTMLInputElement[]} */ (all("input", form));
  const boxOf = new Map(boxes.map((box) => [Number(box.dataset.option), box]));
  const sets = parse(form.dataset.sets).map((set) => set.flatMap((option) => boxOf.get(option) ?? []));
  const notes = all("[data-set]").map((item) => ({ item, set: Number(item.dataset.set) }));

  /** A tally says how many notes each set has. @typedef {number[][]} Tally */
  /** @param {ParentNode} within @returns {Tally} */
  const tallyOf = (within) => all("[data-set]", within).map((item) => [Number(item.dataset.set), 1]);

  const sections = all("section:has([data-set]), details:has([data-set])").map((section) => ({
    section,
    tally: tallyOf(section),
    link: section.id ? main.querySelector(`.toc [href="#${CSS.escape(section.id)}"]:not([data-tally])`) : null,
  }));
  const links = all("[data-tally]").map((link) => ({ link, tally: parse(link.dataset.tally) }));
  const here = tallyOf(main);
  // On a list that is split, counts cover all its pages.
  const pages = links.filter(({ link }) => link.closest(".pages"));
  const whole = pages.length > 0 ? pages.flatMap(({ tally }) => tally) : here;

  /** @param {Element | null} owner @param {number} count */
  function showCount(owner, count) {
    const label = owner?.querySelector(".count");
    if (label && label.textContent !== format(count)) label.textContent = format(count);
    owner?.classList.toggle("none", count === 0);
  }

  /** @param {HTMLElement} item @param {boolean} hidden */
  function hide(item, hidden) {
    if (item.hidden !== hidden) item.hidden = hidden;
  }

  function apply() {
    const chosen = boxes.filter((box) => box.checked);
    const facets = [...new Set(chosen.map((box) => box.name))];
    const failed = sets.map((set) => facets.filter((name) => !set.some((box) => box.checked && box.name === name)));
    /** @param {Tally} tally */
    const matches = (tally) => tally.reduce((sum, [set, count]) => sum + (failed[set].length > 0 ? 0 : count), 0);

    for (const { item, set } of notes) hide(item, failed[set].length > 0);
    for (const { section, tally, link } of sections) {
      const count = matches(tally);
      hide(section, count === 0);
      showCount(section.querySelector(":scope > h2, :scope > summary"), count);
      showCount(link, count);
      if (section instanceof HTMLDetailsElement && count > 0 && count === matches(here) && chosen.length > 0) section.open = true;
    }
    for (const { link, tally } of links) showCount(link, matches(tally));
    countOptions(failed);
    describe(chosen, matches(whole), matches(here));
  }

  /** An option counts what it would show, given the other facets. @param {string[][]} failed */
  function countOptions(failed) {
    const counts = new Map(boxes.map((box) => [box, 0]));
    for (const [set, count] of whole) {
      for (const box of sets[set]) {
        if (failed[set].every((name) => name === box.name)) counts.set(box, (counts.get(box) ?? 0) + count);
      }
    }
    for (const [box, count] of counts) showCount(box.parentElement, count);
  }

  /** @param {HTMLInputElement[]} chosen @param {number} found @param {number} foundHere */
  function describe(chosen, found, foundHere) {
    if (chosen.length === 0) return status.replaceChildren();
    const total = whole.reduce((sum, [, count]) => sum + count, 0);
    const place = found === foundHere ? "" : `, ${format(foundHere)} on this page`;
    const chips = chosen.map((box) => {
      const title = box.nextElementSibling?.textContent ?? "";
      return clearer([box], { class: "chip", "aria-label": `Remove the filter ${title}` }, title);
    });
    const sentence = element("span", {}, `${format(found)} of ${format(total)} ${form.dataset.noun}s${place}`);
    status.replaceChildren(sentence, ...chips, clearer(chosen, { class: "clear" }, "Clear all"));
  }

  /** @param {HTMLInputElement[]} targets @param {Record<string, string>} attributes @param {string} label */
  function clearer(targets, attributes, label) {
    const button = element("button", { type: "button", ...attributes }, label);
    button.onclick = () => {
      for (const box of targets) box.checked = false;
      change();
      all("details:not([hidden]) > summary", form)[0]?.focus();
    };
    return button;
  }

  /** Puts the choice into the address, and into the links to the list's other pages. */
  function remember() {
    const url = new URL(location.href);
    for (const box of boxes) url.searchParams.delete(box.name);
    for (const box of boxes) if (box.checked) url.searchParams.append(box.name, box.value);
    history.replaceState(null, "", url);
    for (const link of all("[data-filtered]:not([href^='#'])")) /** @type {HTMLAnchorElement} */ (link).search = url.search;
  }

  function change() {
    // From now on the browser lays out only the notes in view.
    main.classList.add("filtered");
    apply();
    remember();
  }

  function restore() {
    const query = new URLSearchParams(location.search);
    for (const box of boxes) box.checked = query.getAll(box.name).some((values) => values.split(",").includes(box.value));
    // A link to a note beats a filter that would hide it.
    apply();
    if (document.getElementById(location.hash.slice(1))?.closest("[data-set][hidden]")) {
      for (const box of boxes) box.checked = false;
      apply();
      document.getElementById(location.hash.slice(1))?.scrollIntoView();
    }
    remember();
  }

  form.addEventListener("change", change);
  window.addEventListener("popstate", restore);
  if (location.search) restore();

  document.addEventListener("click", ({ target }) => {
    for (const menu of all("details[open]", form)) menu.toggleAttribute("open", menu.contains(/** @type {Node} */ (target)));
  });
  form.addEventListener("keydown", ({ key }) => {
    const menu = form.querySelector("details[open]");
    if (key !== "Escape" || !menu) return;
    menu.removeAttribute("open");
    menu.querySelector("summary")?.focus();
  });
})();
