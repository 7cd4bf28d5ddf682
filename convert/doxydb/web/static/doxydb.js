// The served pages, after live.js. The server renders all HTML, and works without these scripts.
"use strict";

async function fetchResults(query, signal) {
  const { action } = document.getElementById("dx-live");
  const response = await fetch(`${action}?${query}&fragment=1`, { signal });
  if (response.ok) {
    const template = document.createElement("template");
    template.innerHTML = await response.text();
    return template.content;
  }
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `the server answered ${response.status}`);
}

{
  const form = document.getElementById("dx-live");
  focusOnSlash(() => document.getElementById("dx-query"));
  if (form) searchPage(form, fetchResults);
}

// A reader who chooses a language in one set of tabs wants it in all.
document.addEventListener("change", ({ target }) => {
  if (!target.matches(".dx-tabs > label > input")) return;
  const top = target.getBoundingClientRect().top;
  for (const button of document.querySelectorAll(".dx-tabs > label > input")) {
    if (button.value === target.value) button.checked = true;
  }
  scrollBy(0, target.getBoundingClientRect().top - top);
});
