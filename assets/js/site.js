// The base of window.almanac. It runs in <head>, before the page is parsed.
(() => {
  const { almanac } = window;
  const self = /** @type {HTMLScriptElement} */ (document.currentScript);
  almanac.root = new URL("..", self.src).href;
  document.documentElement.classList.add("js");

  almanac.element = (tag, attributes = {}, ...children) => {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  };

  almanac.ready = (task) => {
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", task);
    else task();
  };

  /** @type {Map<string, Promise<void>>} */
  const loads = new Map();

  // Pages opened from disk can neither fetch nor import, but they can add a script.
  almanac.load = (url) => {
    const load =
      loads.get(url) ??
      new Promise((resolve, reject) => {
        const script = almanac.element("script", { src: almanac.root + url });
        script.onload = () => {
          script.remove();
          resolve();
        };
        script.onerror = () => {
          script.remove();
          loads.delete(url);
          reject(new Error(`could not load ${url}`));
        };
        document.head.append(script);
      });
    loads.set(url, load);
    return load;
  };

  almanac.use = (bundle) => almanac.load(almanac.bundles[bundle]);
})();
