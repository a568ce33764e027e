// `hivetrail snippet` joins these lines into one and drops the comments, so each statement needs its semicolon.
(() => {
  if (window.hivetrail) return;
  const page = document, place = location, now = () => performance.now();
  let url, href, seen, since;
  const send = (e, more) => {
    const query = new URLSearchParams({ e, u: url || "" });
    for (const name in more) if (more[name] != null && !query.has(name)) query.set(name, more[name]);
    navigator.sendBeacon(place.origin + BEACON_PATH + "?" + query);
  };
  const view = (referrer) => {
    href = place.href;
    url = here();
    seen = 0;
    since = page.hidden ? null : now();
    send("view", { r: referrer.slice(0, 900) || null });
  };
  // A fragment is a route only if it looks like #/cart or #!/cart.
  const route = () => /^#!?\//.test(place.hash) ? place.hash : "";
  const here = () => (place.pathname + place.search + route()).slice(0, 900);
  const moved = () => url && url != here() && view(href);
  // Apps also use replaceState to tidy a query, and that is no new page.
  for (const name of ["pushState", "replaceState"]) {
    const change = history[name];
    history[name] = function (...given) {
      const before = place.pathname + route();
      change.apply(this, given);
      if (name[0] == "p" || before != place.pathname + route()) moved();
      else url &&= here();
    };
  }
  const on = addEventListener, hidden = () => {
    if (url && since != null) send("leave", { v: Math.round((seen += now() - since) / 1000) });
    since = null;
  };
  on("popstate", moved);
  on("pagehide", hidden);
  on("visibilitychange", () => page.hidden ? hidden() : since ??= now());
  on("pageshow", (event) => event.persisted && view(""));
  for (const name of ["click", "auxclick"]) on(name, (event) => {
    const link = event.target.closest?.("a[href]");
    if (event.button < 2 && /^https?:/.test(link?.protocol) && link.hostname != place.hostname) send("outbound", { url: link.hostname + link.pathname });
  }, true);
  window.hivetrail = send;
  const start = () => view(page.referrer);
  page.prerendering ? page.addEventListener("prerenderingchange", start) : start();
})();
