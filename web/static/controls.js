// The table's dialog and its keyboard shortcuts.
{
  const dialog = document.getElementById("dialog");
  const body = document.getElementById("dialog-body");

  document.addEventListener("click", ({ target }) => {
    const opener = target.closest("[data-dialog]");
    if (opener) htmx.ajax("GET", opener.dataset.dialog, { source: body, target: body, swap: "innerHTML" });
    if (target.closest("[data-close]")) dialog.close();
    const way = target.closest(".way:not([open]) > summary")?.parentElement;
    if (way) setTimeout(() => way.querySelector("input:not([type=hidden])").focus());
  });

  new MutationObserver(() => {
    if (!body.firstElementChild) return;
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
    const first = body.querySelector("[autofocus]") ?? body.querySelector("footer .primary") ?? body.querySelector("[data-close]");
    first.focus({ preventScroll: !first.matches("[autofocus]") });
  }).observe(body, { childList: true });

  dialog.addEventListener("close", () => {
    document.body.append(document.getElementById("notice"));
    if (!dialog.open) body.replaceChildren();
  });

  document.addEventListener("htmx:before:response", ({ detail: { ctx } }) => {
    if (ctx.request.method !== "POST" || ctx.response.status !== 204) return;
    if (body.contains(ctx.sourceElement) || body.contains(ctx.request.submitter)) dialog.close();
    else ctx.sourceElement.reset?.();
  });

  document.addEventListener("keydown", (event) => {
    if (dialog.open || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("input, select, textarea") || !/^[a-z]$/i.test(event.key)) return;
    const button = document.querySelector(`[aria-keyshortcuts="${event.key.toLowerCase()}"]`);
    if (!button) return;
    event.preventDefault();
    button.click();
  });
}
