// Tabs in guides. Without this script, and on paper, they stand below each other under their labels.
(() => {
  const { element, ready } = window.almanac;

  /** @typedef {{ button: HTMLElement, panel: Element, label: string }} Tab */
  /** @type {Tab[][]} */
  const sets = [];

  /** @param {Tab[]} set @param {Tab} chosen */
  function show(set, chosen) {
    for (const tab of set) {
      tab.button.setAttribute("aria-selected", String(tab === chosen));
      tab.button.tabIndex = tab === chosen ? 0 : -1;
      tab.panel.classList.toggle("behind", tab !== chosen);
    }
  }

  /** Who chooses "Linux" once wants it on the whole page. @param {Tab[]} own @param {Tab} chosen */
  function choose(own, chosen) {
    const top = chosen.button.getBoundingClientRect().top;
    for (const set of sets) {
      const same = set === own ? chosen : set.find((tab) => tab.label === chosen.label);
      if (same) show(set, same);
    }
    chosen.button.focus();
    scrollBy({ top: chosen.button.getBoundingClientRect().top - top, behavior: "instant" });
  }

  /** @param {Element} frame */
  function addTabs(frame) {
    const panels = [...frame.querySelectorAll(":scope > .tab")];
    if (!panels.length) return;
    const set = panels.map((panel, i) => {
      const [id, label] = [`tabset-${sets.length}-${i}`, panel.firstElementChild?.textContent ?? ""];
      const button = element("button", { type: "button", role: "tab", id, "aria-controls": `${id}-panel` }, label);
      const attributes = { role: "tabpanel", id: `${id}-panel`, "aria-labelledby": id, tabindex: "0" };
      for (const [name, value] of Object.entries(attributes)) panel.setAttribute(name, value);
      return { button, panel, label };
    });
    for (const [i, tab] of set.entries()) {
      tab.button.onclick = () => choose(set, tab);
      tab.button.onkeydown = (event) => {
        const next = { ArrowLeft: i - 1, ArrowRight: i + 1, Home: 0, End: -1 }[event.key];
        if (next === undefined || event.altKey || event.metaKey) return;
        event.preventDefault();
        choose(set, set[(next + set.length) % set.length]);
      };
    }
    panels[0].before(element("div", { role: "tablist" }, ...set.map((tab) => tab.button)));
    show(set, set.find((tab) => tab.panel.matches(".default")) ?? set[0]);
    sets.push(set);
  }

  function revealTarget() {
    const target = document.querySelector(":target");
    if (!target?.closest(".behind")) return;
    for (const set of sets) {
      const holder = set.find((tab) => tab.panel.contains(target));
      if (holder) show(set, holder);
    }
    target.scrollIntoView();
  }

  ready(() => {
    for (const frame of document.querySelectorAll(".tabset")) addTabs(frame);
    if (!sets.length) return;
    window.addEventListener("load", revealTarget);
    window.addEventListener("hashchange", revealTarget);
    revealTarget();
  });
})();
