// What a form does while it is being filled in: rows, fields that follow others, and dice.
{
  const chosen = (form, name) => new FormData(form).get(name) ?? "";

  const typedIn = new WeakSet(); // what someone typed is never overwritten
  document.addEventListener("input", ({ target }) => target.matches("input") && typedIn.add(target));
  document.addEventListener("click", ({ target }) => target.matches("[type=radio]") && typedIn.add(target));

  const named = (form, name) => [...form.querySelectorAll(`[name="${CSS.escape(name)}"]`)];
  const setsOf = (field) => JSON.parse((field?.selectedOptions?.[0] ?? field)?.dataset.sets ?? "{}");
  const picked = new WeakSet(); // lists in which someone has made a choice

  function put(form, name, value) {
    const fields = named(form, name);
    for (const field of fields.some((each) => typedIn.has(each)) ? [] : fields) {
      if (field.type === "radio") field.checked = value !== null && field.value === String(value);
      else if (value !== "" || !picked.has(field)) field.value = value;
    }
  }

  // What a choice puts into other fields. In an attack, the weapon in hand has a say in that.
  function following(field) {
    const sets = setsOf(field);
    const held = setsOf(named(field.form, "weapon").find((each) => each.checked));
    if (field.name === "skill" && ["", field.value].includes(held.skill)) delete sets.weapon;
    return field.name === "harm" && field.value === "physical" ? { ...sets, ...held } : sets;
  }

  function follow(form) {
    for (const field of form.querySelectorAll("[data-if]")) {
      field.hidden = !field.dataset.is.split("|").includes(chosen(form, field.dataset.if));
      for (const choice of field.querySelectorAll("[type=radio]")) choice.disabled = field.hidden;
    }
    for (const button of form.querySelectorAll("[data-labels]")) {
      button.textContent = JSON.parse(button.dataset.labels)[chosen(form, "target")] ?? button.dataset.label;
      button.hidden = !button.textContent;
    }
    const skill = chosen(form, "skill").toLowerCase();
    for (const chip of form.querySelectorAll("[data-suits]")) {
      const suits = chip.dataset.suits.toLowerCase();
      chip.classList.toggle("unsuited", Boolean(suits && skill) && suits !== skill);
    }
  }
  const followAll = () => [...document.forms].forEach(follow);
  followAll();
  document.addEventListener("htmx:after:settle", followAll);

  // On the way down, so that whatever asks the server about the form finds it settled.
  document.addEventListener(
    "change",
    ({ target }) => {
      if (!target.form) return;
      if (target.matches("select")) picked.add(target);
      for (const [name, value] of Object.entries(following(target))) put(target.form, name, value);
      follow(target.form);
    },
    true,
  );

  // A total and typed faces are two ways to give the same dice, so each clears the other.
  document.addEventListener("input", ({ target }) => {
    const totals = target.closest(".chips.totals");
    if (!totals) return;
    if (target.type === "radio") totals.querySelector("input:not([type])").value = "";
    else for (const radio of totals.querySelectorAll("[type=radio]")) radio.checked = !target.value && !radio.value;
  });

  document.addEventListener("click", (event) => {
    const { target } = event;
    const dropped = target.closest("[data-drop-row]")?.parentElement;
    const table = dropped?.parentElement;
    dropped?.remove();
    table?.dispatchEvent(new Event("input", { bubbles: true }));
    const adder = target.closest("[data-add-row]");
    if (adder) {
      const rows = adder.parentElement;
      const template = rows.querySelector("template");
      template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("-NUMBER-", `-${rows.dataset.rows++}-`));
      template.previousElementSibling.querySelector("input").focus();
    }
    // Dice that were rolled at the table are rerolled there, unless someone says otherwise.
    const dice = target.matches("[name=reroll]") && target.form.querySelector("[data-must-choose]");
    if (dice && !dice.querySelector(":checked") && !dice.querySelector("input:not([type])").value) {
      event.preventDefault();
      dice.open = true;
      dice.querySelector("summary").textContent = "First tap what your dice show, or Roll for the server’s";
      dice.querySelector("input").focus();
    }
  });

  // Scrolling past a number must not change it.
  document.addEventListener("wheel", ({ target }) => target.matches?.("[type=number]:focus") && target.blur(), { passive: true });
}
