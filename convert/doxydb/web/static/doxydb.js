// Results as you type, and the keyboard. The server renders all HTML, and works without this.
"use strict";

// The one place that knows where results come from: a query's parameters give their HTML.
// A page with no server sets `window.doxydbResults` before this script runs.
window.doxydbResults ??= async (query, signal) => {
  const { action } = document.getElementById("dx-live");
  const response = await fetch(`${action}?${query}&fragment=1`, { signal });
  if (response.ok) return response.text();
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `the server answered ${response.status}`);
};

function focusOnSlash(box) {
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input[type=search], input[type=text], textarea");
    if (event.key === "/" && !isTyping && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      box.focus();
      box.select();
    }
  });
}

function searchLive(form, box, results) {
  let request = new AbortController();
  let isShown = Promise.resolve(true); // of the latest request; false if it failed or was dropped
  let hasFailed = false;
  let chosen = 0;

  const rows = () => [...results.querySelectorAll(".dx-results > li")];
  const typed = () => new URLSearchParams([...new FormData(form)].filter(([, value]) => value));

  function choose(index) {
    const all = rows();
    chosen = Math.max(0, Math.min(index, all.length - 1));
    all.forEach((row, place) => row.setAttribute("aria-current", place === chosen));
    box.setAttribute("aria-activedescendant", all[chosen]?.id ?? "");
    return all[chosen];
  }

  function showFailure(error, retry) {
    const note = document.createElement("p");
    const button = Object.assign(document.createElement("button"), { textContent: "Try again" });
    button.addEventListener("click", retry);
    note.className = "dx-empty dx-filters";
    note.setAttribute("role", "alert");
    note.append(`The search failed: ${error.message}.`, button);
    results.replaceChildren(note);
  }

  // `kept` is the number of rows that the reader has already seen.
  async function load(query, kept, signal) {
    results.setAttribute("aria-busy", true);
    try {
      const html = await window.doxydbResults(query, signal);
      signal.throwIfAborted();
      const place = scrollY;
      results.innerHTML = html;
      const row = choose(kept);
      if (kept) {
        scrollTo(scrollX, place);
        row?.querySelector(".dx-hit").focus({ preventScroll: true });
      }
      history.replaceState(null, "", String(query) ? `?${query}` : location.pathname);
      document.title = [query.get("q"), form.dataset.title].filter(Boolean).join(" - ");
    } catch (error) {
      if (signal.aborted) return false;
      hasFailed = true;
      showFailure(error, () => {
        box.focus();
        search(query, kept);
      });
    }
    results.removeAttribute("aria-busy");
    return !hasFailed;
  }

  function search(query = typed(), kept = 0) {
    request.abort();
    request = new AbortController();
    hasFailed = false;
    isShown = load(query, kept, request.signal);
  }

  form.addEventListener("input", () => search());

  results.addEventListener("click", (event) => {
    const more = event.target.closest(".dx-more");
    if (!more || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!results.hasAttribute("aria-busy")) search(new URL(more.href).searchParams, rows().length);
  });

  box.addEventListener("keydown", async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.isComposing) return;
    event.preventDefault();
    if (hasFailed) return search();
    // A quick typist means the results of what is now in the box, and never those still shown.
    if (!(await isShown)) return;
    const row = choose(chosen + step);
    if (step) row?.scrollIntoView({ block: "nearest" });
    else row?.querySelector(event.shiftKey ? ".dx-details" : ".dx-hit").click();
  });

  form.classList.add("dx-is-live");
  box.setSelectionRange(box.value.length, box.value.length);
  choose(0);
}

{
  const [form, box, results] = ["dx-live", "dx-query", "dx-results"].map((id) =>
    document.getElementById(id),
  );
  focusOnSlash(box);
  if (form) searchLive(form, box, results);
}
