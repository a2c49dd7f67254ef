// A rehearsal runs for as long as its stream is open.
{
  const ids = ["rehearsal", "results", "rehearse", "stop", "played", "progress", "fault"];
  const [form, results, start, stop, played, progress, fault] = ids.map((id) => document.getElementById(id));
  let stream;
  let latest;

  const count = () => `${latest.done.toLocaleString("en")} of ${latest.of.toLocaleString("en")} fights`;

  function end(problem) {
    stream?.close();
    if (document.activeElement === stop) start.focus();
    stop.hidden = progress.hidden = true;
    fault.hidden = !problem;
    fault.textContent = problem ?? "";
    played.textContent = latest ? `${latest.done < latest.of ? "Stopped after" : "Played"} ${count()}.` : "";
    played.removeAttribute("aria-busy");
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    latest = null;
    end();
    results.replaceChildren();
    stop.hidden = progress.hidden = false;
    progress.removeAttribute("value");
    played.setAttribute("aria-busy", "true");
    const typed = new FormData(document.getElementById(form.dataset.fields) ?? form);
    typed.delete("csrf_token");
    stream = new EventSource(`${form.action}?${new URLSearchParams(typed)}`);
    stream.addEventListener("results", ({ data }) => {
      const first = !latest;
      latest = JSON.parse(data);
      results.innerHTML = latest.html;
      progress.value = latest.done / latest.of;
      played.textContent = count();
      if (first) results.scrollIntoView({ block: "start" });
    });
    stream.addEventListener("end", ({ data }) => end(JSON.parse(data).fault));
    stream.addEventListener("error", () => end("The connection to the server was lost."));
  });
  stop.addEventListener("click", () => end());
  if ("start" in form.dataset) form.requestSubmit();
}
