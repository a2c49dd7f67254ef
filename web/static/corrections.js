// The pages that correct a line.
{
  // Back or a reload cannot send a form again, so they lead to the line's own page.
  const { address } = document.currentScript.dataset;
  if (address) history.replaceState(null, "", address);

  // Another fighter has other weapons, stunts and targets.
  document.addEventListener("change", ({ target }) => {
    if (target.matches("select[name=by]")) target.form.querySelector("[data-redraw]")?.click();
  });
}
