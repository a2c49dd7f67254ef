// Keeps the address bar in step with a page that changes in place.
{
  // Safari throws past 100 changes in 30 seconds.
  const PAUSE = 500;
  let due = null;
  let pausing = false;

  function flush() {
    pausing = due !== null;
    if (!pausing) return;
    history.replaceState(null, "", due);
    due = null;
    setTimeout(flush, PAUSE);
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
