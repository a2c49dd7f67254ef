// Forms that send a log: refuse one that is too large before sending it, and show that a long one is being worked on.
for (const form of document.querySelectorAll("form[data-upload]")) {
  const field = form.elements.file;
  const working = form.querySelector("[data-working]");
  const limit = Number(form.dataset.upload);
  field.addEventListener("change", () => {
    field.setCustomValidity(field.files[0]?.size > limit ? `A log may be at most ${limit >> 20} MiB here.` : "");
    field.reportValidity();
  });
  form.addEventListener("submit", (event) => {
    // A second tap would import a second copy.
    if (!working.hidden) event.preventDefault();
    working.hidden = false;
    setTimeout(() => (working.hidden = true), 120000);
  });
  addEventListener("pageshow", () => (working.hidden = true));
}
