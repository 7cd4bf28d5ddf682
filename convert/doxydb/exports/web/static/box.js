// In a page of the docs: show this search under Doxygen's own box, or under one that is added.
// Doxygen makes its box late, and anew when the window is resized, so it is met through events.

const BOX = "#MSearchField, #dx-query";
const WIDEST = 720;
const MARGIN = 8;
let current; // the box that has a panel, and that panel

const isBox = (target) => target.matches?.(BOX);

function adopt(box) {
  current?.panel.remove();
  if (!current) {
    const href = new URL("search.css", HERE);
    document.head.append(element("link", { rel: "stylesheet", href }));
  }
  const form = element("form", {}, filters());
  const results = element("div", { id: "dx-results" });
  const panel = element("div", { class: "doxydb dx dx-panel", hidden: "" }, results, form);
  document.body.append(panel);
  if (form.elements.site) form.elements.site.value = ABOUT.sites.find((s) => s.isCopied).name;
  if (box.value === box.defaultValue) box.value = ""; // before 1.9.5, "Search" is its value
  box.closest("#MSearchBox")?.setAttribute("class", "MSearchBoxActive");
  box.setAttribute("autocomplete", "off");
  box.setAttribute("aria-controls", results.id);

  const typed = () => new URLSearchParams([["q", box.value], ...filledFields(form)]);
  const search = searchLive({ box, results, typed, find });
  form.addEventListener("input", () => search());
  box.addEventListener("input", () => {
    showPanel(box.value.trim());
    search();
  });
  box.addEventListener("click", () => showPanel(box.value.trim()));
  // A result on this very page only scrolls it.
  results.addEventListener("click", (event) => event.target.closest(".dx-hit") && showPanel(false));
  current = { box, panel };
  load("search.js").catch(() => {}); // a search tries again, and then says what failed
}

function showPanel(isWanted) {
  if (!current) return;
  const { box, panel } = current;
  panel.hidden = !isWanted;
  if (!isWanted) return;
  const { left, bottom } = box.getBoundingClientRect();
  const room = document.documentElement.clientWidth - 2 * MARGIN;
  const width = Math.min(WIDEST, room);
  Object.assign(panel.style, {
    position: "fixed",
    top: `${bottom + MARGIN}px`,
    left: `${MARGIN + Math.max(0, Math.min(left - MARGIN, room - width))}px`,
    width: `${width}px`,
    maxHeight: `${innerHeight - bottom - 2 * MARGIN}px`,
  });
}

function addBox() {
  const label = "Search";
  const box = element("input", { id: "dx-query", type: "search", placeholder: label });
  box.setAttribute("aria-label", label);
  box.style.cssText = `position: absolute; top: 10px; right: 10px; z-index: 10000; font: inherit;
    width: min(14em, 35vw); padding: 4px 10px; border: 1px solid #b9c2cf; border-radius: 14px`;
  document.body.append(box);
  document.head.append(element("style", {}, "body:has(#MSearchField) #dx-query { display: none }"));
}

function onTheWayDown(types, listener) {
  for (const type of types.split(" ")) addEventListener(type, listener, { capture: true });
}

// These never reach Doxygen's own search.
onTheWayDown("focus blur keyup", (event) => {
  if (!isBox(event.target)) return;
  event.stopPropagation();
  if (event.type !== "focus") return;
  if (event.target === current?.box) showPanel(event.target.value.trim());
  else adopt(event.target);
});
onTheWayDown(
  "mouseover",
  (event) => event.target.id === "MSearchSelect" && event.stopPropagation(),
);
onTheWayDown("pointerdown focusin", ({ target }) => {
  if (!isBox(target) && !target.closest?.(".dx-panel")) showPanel(false);
});
onTheWayDown("keydown", (event) => event.key === "Escape" && showPanel(false));
addEventListener("resize", () => showPanel(current?.box.isConnected && !current.panel.hidden));
addEventListener("load", () => document.querySelector(BOX) || addBox());
focusOnSlash(() => document.querySelector("#MSearchField") ?? document.querySelector(BOX));
if (isBox(document.activeElement ?? {})) adopt(document.activeElement);
