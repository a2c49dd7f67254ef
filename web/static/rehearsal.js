// A rehearsal runs for as long as its stream is open.
{
  const [form, results, stop, played, fault] = ["rehearsal", "results", "stop", "played", "fault"].map((id) => document.getElementById(id));
  const progress = form.querySelector("progress");
  let stream;
  let latest;

  const count = () => `${latest.done.toLocaleString("en")} of ${latest.of.toLocaleString("en")} fights`;

  function end(problem) {
    stream?.close();
    if (document.activeElement === stop) form.querySelector(".primary").focus();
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
    stream = new EventSource(`${form.action}?${new URLSearchParams(new FormData(form))}`);
    stream.addEventListener("results", ({ data }) => {
      const first = !latest;
      latest = JSON.parse(data);
      results.innerHTML = latest.html;
      progress.value = latest.done / latest.of;
      played.textContent = count();
      if (first) results.querySelector(".measures").scrollIntoView({ block: "nearest" });
    });
    stream.addEventListener("end", ({ data }) => end(JSON.parse(data).fault));
    stream.addEventListener("error", () => end("The connection to the server was lost."));
  });
  stop.addEventListener("click", () => end());
}
