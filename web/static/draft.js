// Making a character: the form is saved on the server as it is typed, and shows what it comes to.
{
  const form = document.getElementById("character");
  const bring = document.getElementById("bring");
  const status = document.getElementById("saved");
  const PAUSE = 500; // milliseconds
  const RETRY = 3000;
  const KEY = `unsaved ${location.pathname.split("/").at(-3)}`; // by campaign, since the invitation may be replaced
  let unsaved = null;
  let saving = null;
  let restoring = true; // until something is typed, what is unsaved is from before this page was loaded
  let timer;

  // The tab keeps what the server has not got yet, so that a reload or a lost connection costs nothing.
  function keep(body) {
    unsaved = body;
    try {
      if (body === null) sessionStorage.removeItem(KEY);
      else sessionStorage.setItem(KEY, body);
    } catch {} // storage may be switched off
  }

  function kept() {
    try {
      return sessionStorage.getItem(KEY);
    } catch {
      return null;
    }
  }

  function saveIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(save, delay);
  }

  async function post(typed, reload) {
    const body = new URLSearchParams(typed);
    body.set("csrf_token", form.elements.csrf_token.value);
    const answer = await fetch(form.action, {
      method: "POST",
      body,
      headers: { "HX-Request": "true" },
      keepalive: document.hidden,
      signal: AbortSignal.timeout?.(15000),
    });
    if (!answer.headers.has("Answered-By")) throw new Error("A proxy answered.");
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (!answer.ok) {
      status.textContent = `Not saved. ${page.querySelector("p")?.textContent ?? ""}`;
      return answer.status === 429 || answer.status >= 500 || unsaved !== typed ? saveIn(RETRY) : undefined;
    }
    if (unsaved !== typed) return saveIn(PAUSE);
    keep(null);
    if (reload || answer.headers.has("HX-Refresh")) return location.replace(form.action);
    for (const part of page.querySelectorAll("body > [id]")) document.getElementById(part.id).innerHTML = part.innerHTML;
    status.textContent = "Saved.";
  }

  // One at a time, so that an older copy never arrives after a newer one.
  function save() {
    if (unsaved === null || saving) return saving;
    saving = post(unsaved, restoring)
      .catch(() => {
        status.textContent = "Not saved: no answer from the server. Trying again…";
        saveIn(RETRY);
      })
      .finally(() => (saving = null));
    return saving;
  }

  function changed() {
    restoring = false;
    keep(String(new URLSearchParams(new FormData(form))));
    status.textContent = "Saving…";
    saveIn(PAUSE);
  }

  form.addEventListener("input", ({ target }) => {
    // A skill has one place in the pyramid, so choosing it again moves it.
    for (const other of target.matches(".rung select") ? form.querySelectorAll(".rung select") : []) {
      if (other !== target && other.value === target.value) other.value = "";
    }
    changed();
  });
  document.addEventListener("click", ({ target }) => target.closest("[data-drop-row]") && changed());
  document.addEventListener("visibilitychange", save);

  // Saved first, so that sending it with no connection leaves the form on the screen.
  form.addEventListener("submit", async (event) => {
    if (unsaved === null) return;
    event.preventDefault();
    await saving;
    await save();
    if (unsaved === null) form.submit();
  });
  bring.addEventListener("submit", async (event) => {
    event.preventDefault();
    await saving;
    await save(); // its name picks one character out of several
    keep(null);
    bring.submit();
  });
  bring.elements.file.addEventListener("change", ({ target }) => {
    const limit = Number(bring.dataset.limit);
    target.setCustomValidity(target.files[0]?.size > limit ? `A file may be at most ${limit >> 10} KiB here.` : "");
    target.reportValidity();
  });

  keep(kept());
  save();
}
