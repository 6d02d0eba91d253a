const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// A button with no line of its own copies the new lines of its section.
for (const button of all("button[data-line]")) {
  const label = button.textContent;
  const section = button.closest("section");
  const sources = button.dataset.line ? [button] : all(".new button[data-line]", section);
  button.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(sources.map((source) => source.dataset.line).join("\n"));
      button.textContent = button.dataset.done;
    } catch {
      getSelection().selectAllChildren(button.dataset.line ? button.previousElementSibling : section.querySelector("ul"));
      button.textContent = button.dataset.failed;
    }
    setTimeout(() => (button.textContent = label), 2000);
  });
}

// A link opens the folds around its target, and the moment that it points at.
for (const link of all("a[href^='#']:not(.stop)")) {
  link.addEventListener("click", () => {
    let node = document.getElementById(link.getAttribute("href").slice(1));
    node?.querySelector(":scope > .moment")?.setAttribute("open", "");
    while ((node = node?.parentElement.closest("details"))) node.open = true;
  });
}

const chart = document.getElementById("chart");
if (chart) explore(chart, document.getElementById("viewer"), document.getElementById("chosen"));

// The bars and compactions are stops, of which one at a time is shown below the chart.
function explore(chart, viewer, chosen) {
  const FINGER = 14; // how many pixels a tap may miss by
  const stops = all(".stop", chart).sort((a, b) => a.dataset.x - b.dataset.x);
  const cursor = chart.querySelector("line").cloneNode();
  let current = -1;

  // The chart is one stop for the Tab key, however many bars it has.
  stops.forEach((stop, i) => stop.setAttribute("tabindex", i ? "-1" : "0"));
  viewer.hidden = false;

  function choose(index) {
    const previous = stops[Math.max(current, 0)];
    previous.removeAttribute("aria-current");
    previous.setAttribute("tabindex", "-1");
    current = Math.min(Math.max(index, 0), stops.length - 1);
    const stop = stops[current];
    stop.setAttribute("aria-current", "true");
    stop.setAttribute("tabindex", "0");
    const x = `${stop.dataset.x * 100}%`;
    const line = { class: "cursor", x1: x, x2: x, y2: chart.height.baseVal.value - 18 };
    for (const [name, value] of Object.entries(line)) cursor.setAttribute(name, value);
    chart.prepend(cursor);
    const moments = stop.dataset.ids.split(" ").flatMap((id) => document.getElementById(id)?.firstChild.cloneNode(true) ?? []);
    for (const moment of moments) moment.open = true;
    chosen.replaceChildren(...moments);
  }

  // A bar may be thinner than a pixel. A finger then means the failure or compaction near it.
  function nearest(event) {
    const box = chart.getBoundingClientRect();
    const isCrowded = box.width / stops.length < FINGER;
    const isAmongMarks = event.clientY > box.bottom - 34;
    const pull = isCrowded && (event.pointerType === "touch" || isAmongMarks) ? FINGER : 0;
    const distances = stops.map((stop) => {
      const distance = Math.abs(box.left + stop.dataset.x * box.width - event.clientX);
      return stop.matches(".failure, .summary") ? distance : distance + pull;
    });
    return distances.indexOf(Math.min(...distances));
  }

  chart.addEventListener("click", (event) => {
    if (event.target.closest(".marker")) return;
    event.preventDefault();
    const stop = event.target.closest(".stop");
    const isExact = stop && (event.pointerType !== "touch" || stop.matches(".summary"));
    choose(isExact ? stops.indexOf(stop) : nearest(event));
    stops[current].focus({ preventScroll: true });
    chosen.firstChild?.firstChild.scrollIntoView({ block: "nearest" });
  });

  chart.addEventListener("keydown", (event) => {
    const at = stops.indexOf(event.target);
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: stops.length - 1, " ": at }[event.key];
    if (at < 0 || next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(next);
    stops[current].focus({ preventScroll: true });
  });

  for (const button of all("button", viewer)) {
    button.addEventListener("click", () => {
      if (button.dataset.step !== "failure") return choose(current + Number(button.dataset.step));
      const failures = stops.flatMap((stop, i) => (stop.matches(".failure") ? i : []));
      choose(failures.find((i) => i > current) ?? failures[0]);
    });
  }
}
