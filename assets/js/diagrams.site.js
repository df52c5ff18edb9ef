// Draws Mermaid diagrams with the site's own copy of the library. One that it cannot draw stays code.
(() => {
  const { almanac } = window;

  /**
   * @typedef {object} Mermaid
   * @property {(settings: object) => void} initialize
   * @property {(id: string, code: string) => Promise<{ svg: string }>} render
   */
  const system = matchMedia("(prefers-color-scheme: dark)");
  let drawn = 0;

  /** @param {Mermaid} mermaid @param {Element[]} blocks */
  async function draw(mermaid, blocks) {
    const isDark = (document.documentElement.dataset.scheme ?? (system.matches ? "dark" : "")) === "dark";
    const theme = isDark ? "dark" : "default";
    mermaid.initialize({ startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true, theme });
    for (const block of blocks) {
      const frame = block.closest(".code") ?? block;
      try {
        const figure = almanac.element("figure", { class: "drawing" });
        figure.innerHTML = (await mermaid.render(`diagram-${drawn++}`, block.textContent ?? "")).svg;
        if (!figure.querySelector("svg > title")) figure.querySelector("svg")?.setAttribute("aria-label", "Diagram");
        if (frame.nextElementSibling?.matches(".drawing")) frame.nextElementSibling.remove();
        frame.after(figure);
        frame.toggleAttribute("hidden", true);
      } catch (error) {
        block.setAttribute("title", String(error));
      }
    }
  }

  almanac.ready(async () => {
    const blocks = [...document.querySelectorAll("pre.diagram")];
    if (!blocks.length || !almanac.bundles.mermaid) return;
    await almanac.use("mermaid");
    const redraw = () => draw(Reflect.get(window, "mermaid"), blocks);
    new MutationObserver(redraw).observe(document.documentElement, { attributeFilter: ["data-scheme"] });
    system.addEventListener("change", redraw);
    await redraw();
  });
})();
