// What every page needs: request headers, notices, menus, copying and local times.
{
  const notice = document.getElementById("notice");
  // randomUUID is missing over plain HTTP, which is how phones on a home network connect.
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  let key = newKey();
  let fading;

  // The key is kept until an answer arrives, so a request sent twice counts once.
  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    if (ctx.request.method === "GET") return;
    ctx.request.headers["X-CSRFToken"] = document.querySelector("meta[name=csrf-token]").content;
    ctx.request.headers["Idempotency-Key"] = key;
  });
  document.addEventListener("htmx:before:response", ({ detail: { ctx } }) => {
    if (ctx.request.method === "GET" || ctx.response.status >= 500) return;
    key = newKey();
    notice.replaceChildren();
  });

  function say(message) {
    const box = Object.assign(document.createElement("div"), { className: "notice" });
    box.append(Object.assign(document.createElement("p"), { textContent: message }));
    notice.replaceChildren(box);
  }
  document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
    if (ctx?.request.method === "POST") say("No answer from the server. Try again: it will count only once.");
  });
  new MutationObserver(() => {
    // A modal dialog covers everything outside it.
    (document.querySelector("dialog[open]") ?? document.body).append(notice);
    clearTimeout(fading);
    if (notice.firstChild) fading = setTimeout(() => notice.replaceChildren(), 12000);
  }).observe(notice, { childList: true });

  async function copy(button) {
    const source = document.getElementById(button.dataset.copy);
    const text = source.value ?? source.textContent;
    if (navigator.clipboard) {
      await navigator.clipboard.writeText(text);
    } else {
      const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "offscreen" });
      button.after(field);
      field.select();
      field.setSelectionRange(0, text.length);
      const copied = document.execCommand("copy");
      field.remove();
      button.focus();
      if (!copied) throw new Error("not copied");
    }
    const label = (button.dataset.label ??= button.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 2000);
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-dismiss]")) notice.replaceChildren();
    const copier = target.closest("[data-copy]");
    if (copier) copy(copier).catch(() => say("This browser would not copy. Select the text and copy it by hand."));
    for (const menu of document.querySelectorAll("details.menu[open]")) {
      if (!menu.firstElementChild.contains(target)) menu.open = false;
    }
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") document.querySelector("details.menu[open]")?.removeAttribute("open");
  });

  function showLocalTimes() {
    for (const time of document.querySelectorAll("time[datetime]")) {
      time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    }
  }
  showLocalTimes();
  document.addEventListener("htmx:after:settle", showLocalTimes);
}
