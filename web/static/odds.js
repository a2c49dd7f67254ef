// Puts the figures on show into the address, so that a reload or a copied link has them too.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  showAddress(ctx.request.action, [...ctx.sourceElement.elements].map((field) => field.name));
});
