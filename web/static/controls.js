// The table's dialog and its keyboard shortcuts.
{
  const dialog = document.getElementById("dialog");
  const body = document.getElementById("dialog-body");
  const touch = matchMedia("(pointer: coarse)");
  const TEXT = "input:is(:not([type]), [type=number]), textarea";
  const drafts = new Map(); // long forms that were closed half filled in, by their address
  let address;
  let typedIn = false;
  let unfolded = []; // as the form was sent. They are still open if it comes back refused

  function open(url) {
    address = url;
    const draft = drafts.get(url);
    drafts.delete(url);
    typedIn = Boolean(draft);
    if (!draft) return htmx.ajax("GET", url, { source: body, target: body, swap: "innerHTML" });
    body.replaceChildren(draft);
    draft.querySelector("[data-draft]").hidden = false;
  }
  document.addEventListener("open-dialog", ({ detail }) => open(detail));

  document.addEventListener("click", ({ target }) => {
    const opener = target.closest("[data-dialog]");
    if (opener) {
      const chosen = opener.matches("[data-with-form]") ? `&${new URLSearchParams(new FormData(opener.form))}` : "";
      open(opener.dataset.dialog + chosen);
    }
    if (target.closest("[data-start-over]")) open(address);
    if (target.closest("[data-close]")) dialog.close();
    const way = target.closest(".way:not([open]) > summary")?.parentElement;
    if (way) setTimeout(() => way.querySelector("input:not([type=hidden])").focus());
  });
  body.addEventListener("input", () => (typedIn = true));
  body.addEventListener("submit", () => (unfolded = [...body.querySelectorAll("[data-fold][open]")].map((fold) => fold.dataset.fold)), true);

  const preview = (url, pasted) => htmx.ajax("POST", url, { source: body, target: body, swap: "innerHTML", values: { pasted } });

  // Over plain HTTP, or if its user says no, a browser keeps the clipboard to itself. Then a field asks for the text.
  body.addEventListener("click", async ({ target }) => {
    const url = target.closest("[data-paste]")?.dataset.paste;
    if (!url) return;
    const pasted = await navigator.clipboard?.readText?.().catch(() => "");
    if (!target.isConnected) return;
    if (pasted?.trim()) preview(url, pasted);
    else htmx.ajax("GET", url, { source: body, target: body, swap: "innerHTML" });
  });

  // Several lines are no name. The field for a stat block needs no further tap, unless its text is being mended.
  body.addEventListener("paste", (event) => {
    const { target } = event;
    const pasted = event.clipboardData.getData("text/plain");
    const forName = target.name === "name" && !target.value && /[\n\t]/.test(pasted.trim());
    const url = forName ? body.querySelector("[data-paste]")?.dataset.paste : !target.value && target.dataset.preview;
    if (!url || !pasted.trim()) return;
    if (forName) event.preventDefault();
    preview(url, pasted);
  });

  // Whoever starts typing means the first field for text, and a space must not press the button instead.
  function firstToFocus() {
    const shown = [...body.querySelectorAll("form > .fields > .field")].filter((field) => !field.hidden);
    const texts = shown.map((field) => field.querySelector(":scope > :is(input:not([type]), textarea)")).filter(Boolean);
    const typed = touch.matches ? null : (texts[0] ?? (shown.length < 3 && shown.map((field) => field.querySelector(TEXT)).find(Boolean)));
    const faulty = body.querySelector("fieldset:has(> .error)")?.querySelector("input:not([type=hidden]), button");
    return body.querySelector("[autofocus]") ?? faulty ?? (typed || body.querySelector("footer .primary")) ?? body.querySelector("[data-close]");
  }

  new MutationObserver(() => {
    if (!body.firstElementChild) return;
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
    if (body.querySelector(".error")) for (const fold of body.querySelectorAll("[data-fold]")) fold.open ||= unfolded.includes(fold.dataset.fold);
    const first = firstToFocus();
    first.focus({ preventScroll: !first.matches(TEXT) });
    if (first.matches("input:not([aria-invalid])") && !typedIn) first.select();
    body.querySelector(".error")?.scrollIntoView({ block: "center" });
  }).observe(body, { childList: true });

  dialog.addEventListener("close", () => {
    document.body.append(document.getElementById("notice"));
    if (dialog.open) return;
    const form = body.querySelector("[data-long]");
    if (form && typedIn) drafts.set(address, form);
    body.replaceChildren();
  });

  document.addEventListener("htmx:before:response", ({ detail: { ctx } }) => {
    if (ctx.request.method !== "POST") return;
    const inDialog = body.contains(ctx.sourceElement) || body.contains(ctx.request.submitter);
    if (inDialog && (ctx.response.status === 204 || (ctx.response.status === 200 && ctx.request.submitter?.value === "again"))) typedIn = false;
    if (ctx.response.status !== 204) return;
    if (inDialog) dialog.close();
    else ctx.sourceElement.reset?.();
  });

  const ALONE = 250; // milliseconds in which no other key may follow a shortcut
  const PAUSE = 1500; // and that must have passed since anything was typed
  let waiting;
  let typedAt = -Infinity;

  // A letter among others is text that has missed its field, and no shortcut.
  document.addEventListener("keydown", (event) => {
    if (dialog.open || event.ctrlKey || event.metaKey || event.altKey || event.key.length !== 1) return;
    if (event.target.matches("input, select, textarea")) return;
    const wanted = event.key !== " " && document.querySelector(".open-roll .way[open] input:not([type=hidden])");
    if (wanted) return wanted.focus();
    const button = /[a-z]/.test(event.key) && document.querySelector(`[aria-keyshortcuts="${event.key}"]`);
    const typing = waiting || event.repeat || event.timeStamp - typedAt < PAUSE;
    clearTimeout(waiting);
    waiting = null;
    if (!button || typing) {
      if (event.key !== " " || typing) typedAt = event.timeStamp;
      if (typing) event.preventDefault(); // or its spaces would press whichever button has the focus
      return;
    }
    event.preventDefault();
    waiting = setTimeout(() => {
      waiting = null;
      document.querySelector(`[aria-keyshortcuts="${event.key}"]`)?.click();
    }, ALONE);
  });
}
