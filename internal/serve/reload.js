// Reloads the page when `almanac serve` has a newer build than the one it came from.
(() => {
  const build = document.currentScript?.dataset.build;
  /** @type {EventSource | undefined} */
  let builds;

  // Browsers allow six connections to a host, so tabs in the background give theirs up.
  function listenWhileVisible() {
    builds?.close();
    if (document.hidden) return;
    builds = new EventSource("/.almanac/builds");
    builds.onmessage = (event) => {
      if (!event.data.split(" ").includes(build)) location.reload();
    };
  }

  document.addEventListener("visibilitychange", listenWhileVisible);
  listenWhileVisible();
})();
