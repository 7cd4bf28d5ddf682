// Results as you type, and the keyboard. The server renders all HTML, and works without this.
"use strict";

const box = document.getElementById("dx-query");
const form = document.getElementById("dx-live");
const results = document.getElementById("dx-results");

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input[type=search], input[type=text], textarea");
  if (event.key === "/" && !isTyping && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    box.focus();
    box.select();
  }
});

if (form) {
  let request = new AbortController();
  let pending = Promise.resolve();
  let chosen = 0;

  const rows = () => [...results.querySelectorAll(".dx-results > li")];

  function choose(index) {
    const all = rows();
    chosen = Math.max(0, Math.min(index, all.length - 1));
    all.forEach((row, place) => row.setAttribute("aria-current", place === chosen));
    box.setAttribute("aria-activedescendant", all[chosen]?.id ?? "");
    return all[chosen];
  }

  async function refresh() {
    request.abort();
    request = new AbortController();
    const { signal } = request;
    const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
    try {
      const response = await fetch(`${form.action}?${query}&fragment=1`, { signal });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      results.innerHTML = await response.text();
      choose(0);
      history.replaceState(null, "", String(query) ? `?${query}` : location.pathname);
    } catch (error) {
      if (!signal.aborted) results.textContent = `The search failed: ${error.message}.`;
    }
  }

  form.addEventListener("input", () => (pending = refresh()));

  box.addEventListener("keydown", async (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    await pending; // a quick typist means the results of what is now in the box
    const row = choose(chosen + (step ?? 0));
    if (step) row?.scrollIntoView({ block: "nearest" });
    else row?.querySelector(event.shiftKey ? ".dx-details" : ".dx-hit").click();
  });

  form.classList.add("dx-is-live");
  box.setSelectionRange(box.value.length, box.value.length);
  choose(0);
}
