// Keeps the address bar in step with a page that changes in place.
{
  // Safari throws past 100 changes in 30 seconds. The first few are made at once, so that a reload finds its place.
  const AT_ONCE = 30;
  const PAUSE = 500;
  let due = null;
  let pausing = false;
  let recent = 0;

  function flush() {
    pausing = due !== null && recent >= AT_ONCE;
    if (due === null) return;
    history.replaceState(null, "", due);
    due = null;
    recent += 1;
    setTimeout(() => (recent -= 1), 30000);
    if (pausing) setTimeout(flush, PAUSE);
  }

  // Query arguments that `link` does not name stay as they are, unless they are among the page's `own`.
  window.showAddress = (link, own = []) => {
    const url = new URL(link, location.href);
    const given = new Set([...own, ...url.searchParams.keys()]);
    for (const [name, value] of new URLSearchParams(location.search)) {
      if (!given.has(name)) url.searchParams.append(name, value);
    }
    due = url.href;
    if (!pausing) flush();
  };
}
