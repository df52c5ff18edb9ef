// Filters a page's notes: OR within a facet, AND across facets, kept in the URL.
// internal/render/filter.go describes the data. Notes with the same labels share a set, so sets are judged, not notes.
(() => {
  const { element } = window.almanac;
  const form = /** @type {HTMLFormElement} */ (document.querySelector("form.filters"));
  const main = /** @type {HTMLElement} */ (form.closest("main"));
  const status = element("p", { role: "status" });

  /** @param {string} selector @param {ParentNode} within */
  const all = (selector, within = main) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  const numbers = (list = "") => list.split(" ").map(Number);
  const format = (n = 0) => n.toLocaleString("en");
  /** @param {HTMLInputElement} box */
  const titleOf = (box) => box.nextElementSibling?.textContent ?? "";

  const facetNames = (form.dataset.facets ?? "").split(" ");
  /** The facets and values in the address that no note here has. @type {string[][]} */
  let unknown = [];

  /** @param {string[]} menu */
  function makeMenu([name, title, ...labels]) {
    const list = element("div", { role: "group", "aria-label": title });
    for (let i = 0; i < labels.length; i += 2) {
      const box = element("input", { type: "checkbox", name, value: labels[i], autocomplete: "off" });
      list.append(element("label", {}, box, element("span", {}, labels[i + 1]), element("span", { class: "count" })));
    }
    return element("details", { name: "facet" }, element("summary", {}, title), list);
  }

  const menus = /** @type {string[][]} */ (JSON.parse(form.dataset.menus ?? "")).map(makeMenu);
  form.append(...menus, status);
  const boxes = /** @type {HTMLInputElement[]} */ (all("input", form));
  const sets = (form.dataset.sets ?? "").split(",").map((set) => numbers(set).map((place) => boxes[place]));
  // A menu that parts nothing is hidden, but its boxes still answer to the URL.
  for (const menu of menus) {
    menu.hidden = [...menu.querySelectorAll("input")].every((box) => sets.every((set) => set.includes(box)));
  }

  /** A tally lists the set of each of some notes. @param {ParentNode} within */
  const tallyOf = (within) => all("[data-set]", within).map((note) => Number(note.dataset.set));
  const notes = all("[data-set]");
  const here = tallyOf(main);
  const sections = all("section, details")
    .map((section) => ({ section, tally: tallyOf(section) }))
    .filter(({ tally }) => tally.length > 0);

  // The first page of a split list has tallies on the links to the lines on its other pages.
  const isPart = "part" in form.dataset;
  const elsewhere = /** @type {HTMLAnchorElement[]} */ (all("[data-tally]"));
  const whole = here.concat(elsewhere.flatMap((link) => numbers(link.dataset.tally)));
  const links = /** @type {HTMLAnchorElement[]} */ (all(":is(.toc, .pages) a:has(.count)")).map((link) => ({
    link,
    tally: tallyAt(link),
  }));

  // A bar stands for a line. A long line has further parts, whose ids end in _2, _3 and so on.
  const charts = all(".chart").map((chart) => {
    const bars = /** @type {HTMLAnchorElement[]} */ (all("a", chart)).map((bar) => ({
      bar,
      tally: links.filter(({ link }) => link.hash.replace(/_\d+$/, "") === bar.hash).flatMap(({ tally }) => tally),
    }));
    return { bars, tallest: Math.max(...all("svg", chart).map((svg) => Number(svg.getAttribute("height")))) };
  });

  /** @param {HTMLAnchorElement} link @returns {number[]} */
  function tallyAt(link) {
    if (link.dataset.tally) return numbers(link.dataset.tally);
    if (link.hash) return sections.find(({ section }) => `#${section.id}` === link.hash)?.tally ?? [];
    if (link.ariaCurrent) return here;
    return elsewhere.filter((other) => other.pathname === link.pathname).flatMap(tallyAt);
  }

  /** @param {Element | null} owner @param {number} count */
  function showCount(owner, count) {
    const label = owner?.querySelector(".count");
    if (label && label.textContent !== format(count)) label.textContent = format(count);
    owner?.classList.toggle("none", count === 0);
  }

  function apply() {
    const chosen = boxes.filter((box) => box.checked);
    const facets = [...new Set(chosen.map((box) => box.name))];
    const wanted = facets.map((name) => new Set(chosen.filter((box) => box.name === name)));
    const failed = sets.map((set) => facets.filter((_, i) => !set.some((box) => wanted[i].has(box))));
    /** @param {number[]} tally */
    const matches = (tally) => tally.filter((set) => failed[set].length === 0).length;
    const foundHere = matches(here);

    for (const [i, note] of notes.entries()) note.toggleAttribute("hidden", failed[here[i]].length > 0);
    for (const { section, tally } of sections) {
      const count = matches(tally);
      section.toggleAttribute("hidden", count === 0);
      showCount(section.querySelector(":scope > h2, :scope > summary"), count);
      if (section instanceof HTMLDetailsElement && count > 0 && count === foundHere) section.open = true;
    }
    for (const { link, tally } of links) showCount(link, matches(tally));
    drawCharts(matches);
    countLabels(failed);
    describe(chosen, matches(whole), foundHere);
  }

  /** @param {(tally: number[]) => number} matches */
  function drawCharts(matches) {
    if (links.length === 0) return; // a theme has left out the contents, which hold the tallies
    for (const { bars, tallest } of charts) {
      const counts = bars.map(({ tally }) => matches(tally));
      const most = Math.max(...counts);
      for (const [i, { bar }] of bars.entries()) {
        const height = counts[i] === 0 ? 0 : Math.max(2, Math.floor((counts[i] * tallest) / most));
        bar.querySelector("svg")?.setAttribute("height", String(height));
        bar.querySelector("b")?.replaceChildren(format(counts[i]));
        bar.classList.toggle("none", counts[i] === 0);
      }
    }
  }

  /** A label counts its notes among those that the other facets let through. @param {string[][]} failed */
  function countLabels(failed) {
    const counts = new Map(boxes.map((box) => [box, 0]));
    for (const set of whole) {
      for (const box of sets[set]) {
        if (failed[set].every((name) => name === box.name)) counts.set(box, (counts.get(box) ?? 0) + 1);
      }
    }
    for (const [box, count] of counts) showCount(box.parentElement, count);
  }

  /** @param {HTMLInputElement[]} chosen @param {number} found @param {number} foundHere */
  function describe(chosen, found, foundHere) {
    const warnings = unknown.map(([name, value]) =>
      element("span", { class: "unknown" }, `Nothing here has the ${name} “${value}”, so that filter is not applied.`),
    );
    if (chosen.length === 0) return status.replaceChildren(...warnings);
    const ofWhole = found === foundHere ? "" : `, ${format(foundHere)} on this page`;
    const place = isPart ? " on this page" : ofWhole;
    const sentence = element("span", {}, `${format(found)} of ${format(whole.length)} ${form.dataset.noun}s${place}`);
    const chips = chosen.map((box) =>
      clearer([box], { class: "chip", "aria-label": `Remove the filter ${titleOf(box)}` }, titleOf(box)),
    );
    status.replaceChildren(sentence, ...chips, clearer(chosen, { class: "clear" }, "Clear all"), ...warnings);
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
    for (const name of facetNames) url.searchParams.delete(name);
    for (const box of boxes) if (box.checked) url.searchParams.append(box.name, box.value);
    for (const [name, value] of unknown) url.searchParams.append(name, value);
    if (url.href !== location.href) history.replaceState(null, "", url);
    if (elsewhere.length === 0 && !isPart) return;
    for (const link of /** @type {HTMLAnchorElement[]} */ (
      all(":is(.toc, .pages, .pager, .chart) a:not([href^='#'])")
    )) {
      link.search = url.search;
    }
  }

  function change() {
    unknown = [];
    apply();
    remember();
  }

  /** Checks the boxes that the address names by value or title, whatever the case and marks. */
  function readAddress() {
    /** @param {string} text */
    const plain = (text) => text.toLowerCase().replace(/[\s_/-]/g, "");
    unknown = [];
    for (const box of boxes) box.checked = false;
    for (const [name, values] of new URLSearchParams(location.search)) {
      if (!facetNames.includes(name)) continue;
      for (const value of values.split(",").filter(Boolean)) {
        const offered = boxes.filter((box) => box.name === name);
        const box =
          offered.find((box) => box.value === value) ??
          offered.find((box) => [box.value, titleOf(box)].map(plain).includes(plain(value)));
        if (box) box.checked = true;
        else unknown.push([name, value]);
      }
    }
  }

  function restore() {
    readAddress();
    apply();
    // A link to a note beats a filter that would hide it.
    const target = document.getElementById(location.hash.slice(1));
    if (target?.closest("[data-set][hidden]")) {
      for (const box of boxes) box.checked = false;
      apply();
      target.scrollIntoView();
    }
    remember();
  }

  form.addEventListener("change", () => {
    // An anchor that is left behind would undo the filter on the next visit.
    if (document.querySelector("[data-set]:target"))
      history.replaceState(null, "", location.pathname + location.search);
    change();
  });
  // Once a reader opens a menu, the browser lays out only the notes in view. Any sooner, and anchors would land badly.
  form.addEventListener("toggle", () => main.classList.add("filtered"), { capture: true, once: true });
  window.addEventListener("popstate", restore);
  restore();

  document.addEventListener("click", ({ target }) => {
    for (const menu of menus) menu.open &&= menu.contains(/** @type {Node} */ (target));
  });
  form.addEventListener("keydown", ({ key }) => {
    const menu = menus.find(({ open }) => open);
    if (key !== "Escape" || !menu) return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
})();
