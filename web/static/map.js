// Moving a fighter on the map: drag their piece, or press it and then a zone.
{
  const board = document.getElementById("board");
  const DRAG = 6; // pixels
  let held = null; // the id of the piece's element, which outlasts a redrawing
  let drag = null;

  const piece = () => held && document.getElementById(held);
  const isFree = (area) => Boolean(piece()?.dataset.free.split(" ").includes(area.dataset.zone));

  function hold(id) {
    held = id;
    for (const each of board.querySelectorAll("[data-piece]")) each.setAttribute("aria-pressed", each.id === held);
    for (const area of board.querySelectorAll(".area")) area.toggleAttribute("data-put", isFree(area));
  }
  hold(null);
  document.addEventListener("board-shown", () => hold(held));

  const openDialog = (url) => document.dispatchEvent(new CustomEvent("open-dialog", { detail: url }));

  // Beyond a free move, it is the GM's word, and for a player an overcome.
  function drop(area) {
    const moved = piece();
    if (moved && area && !area.contains(moved)) {
      const { piece: fighter, far } = moved.dataset;
      const { zone } = area.dataset;
      if (far && !isFree(area)) {
        openDialog(`${far}&zone=${encodeURIComponent(zone)}`);
      } else {
        const send = document.querySelector("#quick > button");
        send.value = JSON.stringify(isFree(area) ? { do: "move", by: fighter, zone } : { do: "set_zone", fighter, zone });
        send.click();
      }
    }
    hold(null);
  }

  board.addEventListener("click", ({ target, detail }) => {
    if (drag?.carried) return;
    const pressed = target.closest("[data-piece]");
    const area = target.closest(".area");
    if (piece() && area && !area.contains(piece()) && !target.closest("[data-dialog]")) return drop(area);
    if (pressed) {
      hold(pressed.id === held ? null : pressed.id);
      if (held && !detail) board.querySelector(".area[data-put] .name")?.focus(); // by the keyboard
    } else if (held) hold(null);
    else if (target.dataset.links) openDialog(target.dataset.links);
  });

  board.addEventListener("keydown", (event) => {
    if (!piece()) return;
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      const names = [...board.querySelectorAll(".area .name")];
      names.at((names.indexOf(document.activeElement) + step) % names.length).focus();
    } else if (event.key === "Escape") {
      piece().focus();
      hold(null);
    }
  });

  board.addEventListener("pointerdown", ({ target, clientX, clientY, button }) => {
    const pressed = button === 0 && target.closest("[data-piece]");
    drag = pressed ? { id: pressed.id, x: clientX, y: clientY, carried: null } : null;
  });

  document.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
    if (!drag || !buttons || (!drag.carried && Math.hypot(clientX - drag.x, clientY - drag.y) < DRAG)) return;
    if (!drag.carried) {
      hold(drag.id);
      if (!piece()) return;
      drag.carried = Object.assign(document.createElement("span"), { className: `${piece().className} carried`, textContent: piece().textContent });
      document.body.append(drag.carried);
    }
    Object.assign(drag.carried.style, { left: `${clientX}px`, top: `${clientY}px` });
  });

  function letGo({ type, clientX, clientY }) {
    if (!drag?.carried) return (drag = null);
    drag.carried.remove();
    drop(type === "pointerup" && document.elementFromPoint(clientX, clientY)?.closest(".area"));
    setTimeout(() => (drag = null)); // after the click that ends a drag
  }
  document.addEventListener("pointerup", letGo);
  document.addEventListener("pointercancel", letGo);
}
