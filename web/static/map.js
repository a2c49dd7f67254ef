// Moving a fighter on the map: drag their piece, or press it and then a zone.
{
  const board = document.getElementById("board");
  const DRAG = 6; // pixels
  let held = null; // the id of the piece's element, which outlasts a redrawing
  let drag = null;
  let following = null; // a piece that was moved by the keyboard gets the focus back

  const piece = () => held && document.getElementById(held);
  const isFree = (area) => Boolean(piece()?.dataset.free.split(" ").includes(area.dataset.zone));

  function hold(id) {
    held = id;
    for (const each of board.querySelectorAll("[data-piece]")) each.setAttribute("aria-pressed", each.id === held);
    for (const area of board.querySelectorAll(".area")) area.toggleAttribute("data-put", isFree(area));
  }
  hold(null);
  document.addEventListener("board-shown", () => {
    hold(held);
    if (following && !document.querySelector("dialog[open]")) document.getElementById(following)?.focus();
    following = null;
  });

  const openDialog = (url) => document.dispatchEvent(new CustomEvent("open-dialog", { detail: url }));

  // Beyond a free move, it is the GM's word, and for a player an overcome.
  function drop(area) {
    const moved = piece();
    if (moved && area && !area.contains(moved)) {
      const { piece: fighter, far } = moved.dataset;
      const { zone } = area.dataset;
      if (document.activeElement.matches(".name:focus-visible")) following = moved.id;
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
    if (piece() && area && !pressed && !area.contains(piece()) && !target.closest("[data-dialog]")) return drop(area);
    if (held && !detail && !pressed) piece()?.focus();
    if (pressed) {
      hold(pressed.id === held ? null : pressed.id);
      if (held && !detail) (area ?? board).querySelector(".area .name")?.focus(); // by the keyboard
    } else if (held) hold(null);
    else if (target.dataset.links) openDialog(target.dataset.links);
  });

  function centre(area) {
    const { x, y, width, height } = area.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }

  // The nearest zone that way, where being off to one side counts double.
  function towards(from, [right, down]) {
    const [x, y] = centre(from);
    const ahead = [...board.querySelectorAll(".area")].flatMap((area) => {
      const [across, below] = centre(area).map((place, axis) => place - [x, y][axis]);
      const along = across * right + below * down;
      return along > 1 ? [{ area, distance: along + 2 * Math.abs(across * down + below * right) }] : [];
    });
    return ahead.sort((one, other) => one.distance - other.distance)[0]?.area;
  }

  board.addEventListener("keydown", (event) => {
    if (!piece()) return;
    const step = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] }[event.key];
    if (step) {
      event.preventDefault();
      const from = document.activeElement.closest(".area");
      (from ? towards(from, step) : board.querySelector(".area"))?.querySelector(".name").focus();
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
