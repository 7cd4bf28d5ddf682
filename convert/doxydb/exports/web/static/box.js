// In a page of the docs: show this search under Doxygen's own box, or under one that is added.
// Doxygen makes its box late, and anew when the window is resized, so it is met through events.

const BOX = "#MSearchField, #dx-query";
const OF_THE_BOX = {
  role: "combobox",
  "aria-label": "Search",
  "aria-controls": "dx-results",
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
  enterkeyhint: "go",
};
const WIDEST = 720;
const MARGIN = 8;
let current; // the box that has a panel, and that panel

const isBox = (target) => target.matches?.(BOX);

function adopt(box) {
  current?.panel.remove();
  if (box.value === box.defaultValue) box.value = ""; // before 1.9.5, "Search" is its value
  if (!current) {
    const href = new URL("search.css", HERE);
    document.head.append(element("link", { rel: "stylesheet", href }));
    new MutationObserver(carryOver).observe(document.body, { childList: true, subtree: true });
  }
  const form = element("form", {}, filters());
  const results = element("div", { id: "dx-results" });
  const panel = element("div", { class: "doxydb dx dx-panel", hidden: "" }, form, results);
  document.body.append(panel);
  if (form.elements.site) form.elements.site.value = SITE?.name ?? "";
  box.closest("#MSearchBox")?.setAttribute("class", "MSearchBoxActive");
  for (const [name, value] of Object.entries(OF_THE_BOX)) box.setAttribute(name, value);
  // A phone zooms in on a field with smaller letters.
  if (matchMedia("(pointer: coarse)").matches) box.style.fontSize = "16px";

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
  showPanel(box.value.trim());
  if (box.value.trim()) search(); // typed before this script came
  load("search.js").catch(() => {}); // a search tries again, and then says what failed
}

function showPanel(isWanted) {
  if (!current) return;
  const { box, panel } = current;
  panel.hidden = !isWanted;
  box.setAttribute("aria-expanded", !panel.hidden);
  if (!isWanted) return;
  const { left, bottom } = box.getBoundingClientRect();
  const view = visualViewport; // which on a phone leaves out the keyboard, and a wide page's rest
  const room = view.width - 2 * MARGIN;
  const width = Math.min(WIDEST, room);
  const indent = Math.max(0, Math.min(left - view.offsetLeft - MARGIN, room - width));
  Object.assign(panel.style, {
    position: "fixed",
    top: `${bottom + MARGIN}px`,
    left: `${view.offsetLeft + MARGIN + indent}px`,
    width: `${width}px`,
    maxHeight: `${view.offsetTop + view.height - bottom - 2 * MARGIN}px`,
  });
}

// The panel lies at the end of the page, so Tab is led from the box into it, and back.
function onKey(event) {
  if (!current) return;
  const { box, panel } = current;
  const filter = panel.querySelector("select");
  const isInPanel = panel.contains(event.target);
  if (event.key === "Escape") {
    if (isInPanel) box.focus();
    showPanel(false);
  } else if (event.key.startsWith("Arrow") && event.target === box) {
    showPanel(box.value.trim());
  } else if (event.key === "Tab" && !panel.hidden) {
    const [from, to] = event.shiftKey ? [filter, box] : [box, filter];
    if (event.target !== from) return;
    event.preventDefault();
    to.focus();
  }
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

// Go on in a box that Doxygen has made anew, as it does on loading and when a phone is turned.
function carryOver() {
  const box = !current.box.isConnected && document.querySelector(BOX);
  if (!box) return;
  const wasOpen = !current.panel.hidden;
  box.value = current.box.value;
  adopt(box);
  if (wasOpen) box.focus();
  else showPanel(false);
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
onTheWayDown("keydown", onKey);
for (const type of ["resize", "scroll"]) {
  visualViewport.addEventListener(type, () => showPanel(current && !current.panel.hidden));
}
addEventListener("load", () => document.querySelector(BOX) || addBox());
focusOnSlash(() => document.querySelector("#MSearchField") ?? document.querySelector(BOX));
if (isBox(document.activeElement ?? {})) adopt(document.activeElement);
