// What only this screen knows of the board: which sheet and pane it shows, and which notices were put away.
{
  const board = document.getElementById("board");
  const view = () => document.getElementById("view");
  const wide = matchMedia("(min-width: 62rem)");
  const touch = matchMedia("(pointer: coarse)");
  let chosen = null; // a sheet's id. With none, the server picks whoever is being waited for
  let last = { turn: null, prompt: view().dataset.prompt, asked: null };

  function mark() {
    for (const sheet of board.querySelectorAll(".sheet")) sheet.toggleAttribute("data-chosen", sheet.id === chosen);
    const shown = (board.querySelector(".sheet[data-chosen]") ?? board.querySelector(".sheet.usual"))?.id;
    for (const button of board.querySelectorAll("[data-choose]")) button.setAttribute("aria-pressed", button.dataset.choose === shown);
    for (const button of board.querySelectorAll("[data-show]")) button.setAttribute("aria-pressed", button.dataset.show === board.dataset.pane);
    for (const news of board.querySelectorAll(".news[id]")) news.toggleAttribute("data-put", sessionStorage.getItem(`${board.dataset.campaign} ${news.id}`) !== null);
  }

  function show(pane) {
    if (board.dataset.pane && board.dataset.pane !== pane) scrollTo(0, 0);
    board.dataset.pane = pane;
  }

  board.addEventListener("click", ({ target }) => {
    const { choose, show: pane, putAway } = target.closest("[data-choose], [data-show], [data-put-away]")?.dataset ?? {};
    if (choose) chosen = choose;
    if (choose || pane) show(pane ?? "sheet");
    if (putAway !== undefined) sessionStorage.setItem(`${board.dataset.campaign} ${target.closest(".news").id}`, "");
    mark();
  });

  function arrived() {
    const asked = board.querySelector(".open-roll .way[open] input:not([type=hidden])");
    const { turn, prompt } = view().dataset;
    const now = { turn, prompt, asked: asked?.id };
    if (now.turn !== last.turn && wide.matches) {
      chosen = null;
      const row = board.querySelector(".fighter.turn");
      (row?.nextElementSibling ?? row)?.scrollIntoView({ block: "nearest" });
      row?.scrollIntoView({ block: "nearest" });
    }
    if (!board.dataset.pane && board.querySelector("[data-show]")) show(view().matches(".opens-on-sheet") ? "sheet" : "scene");
    if (now.prompt && now.prompt !== last.prompt && !document.activeElement.matches("input")) {
      if (board.dataset.pane === "timeline") show("sheet");
      board.querySelector(".stage > .mine")?.scrollIntoView({ block: "nearest" });
    }
    const busy = document.querySelector("dialog[open]") || document.activeElement.matches("input:not([type=checkbox]), textarea");
    if (asked && now.asked !== last.asked && !busy && !touch.matches) asked.focus();
    last = now;
    mark();
  }
  arrived();
  document.addEventListener("board-shown", arrived);
}
