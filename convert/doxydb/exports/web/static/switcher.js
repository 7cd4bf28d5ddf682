// In a page of one of several releases: the switcher, and the marks on what a release added.
// It floats, so that it fits any theme and is at hand beside a member far down the page.

const PAGE_KEY = document.currentScript.dataset.page;
const SITE = ABOUT.sites.find(({ isCopied, root }) =>
  PAGE_KEY ? root === `../${PAGE_KEY.split("/")[0]}/` : isCopied,
);
const ABSENCES = {
  lacking: (name) => `lacks ${name}`,
  unshown: (name) => `does not show ${name}`,
};

const labelOf = (site) => site.release || site.name;

// What the page knows of the symbol at its address, or else of the page itself.
function rowAt(page) {
  const spellings = (anchor) => [anchor, encodeURI(anchor), `r_${anchor}`]; // the last is its row
  const isMeant = ([anchor]) => spellings(anchor).includes(location.hash.slice(1));
  return (page.rows.find(isMeant) ?? page.rows[0])[1];
}

// The address of the same symbol in a release, and if there is none, what to say of that.
function destination(site, page) {
  const at = page?.sites.indexOf(site.name) ?? -1;
  if (at < 0) return { url: new URL(site.root + site.home, HERE) };
  const row = rowAt(page);
  const [href, absence] = row.links[at] || [row.href];
  const url = new URL(site.root + href, HERE);
  if (absence && site.isCopied) url.searchParams.set(absence, row.name);
  return { url, remark: absence && ABSENCES[absence](row.name) };
}

// Why the switcher of another release led here, and not to the reader's symbol.
function arrivalNote() {
  const asked = new URLSearchParams(location.search);
  const absence = Object.keys(ABSENCES).find((key) => asked.has(key));
  if (!absence) return null;
  const close = element("button", { type: "button", "aria-label": "Dismiss" }, "\u00d7");
  const said = `Release ${labelOf(SITE)} ${ABSENCES[absence](asked.get(absence))}.`;
  const note = element("div", { class: "dx-absent", role: "status" }, said, close);
  close.addEventListener("click", () => note.remove());
  addEventListener("hashchange", () => note.remove());
  return note;
}

function addSwitcher(loading) {
  const releases = ABOUT.sites.filter(({ project }) => project === SITE.project);
  const newest = releases.find(({ isFinal }) => isFinal) ?? releases[0];
  const isOld = releases.indexOf(SITE) > releases.indexOf(newest);
  const warning = element("div", { class: "dx-warning" });
  const list = element("div", { class: "dx-choices" });
  const summary = element("summary", { title: "Choose a release" }, labelOf(SITE));
  const menu = element("details", {}, summary, list);
  const bar = element("div", { class: "dx-bar" }, SITE !== newest && warning, menu);
  const switcher = element("nav", { id: "dx-switcher", "aria-label": "Releases" }, bar);

  function show(page) {
    const choice = (site) => {
      const { url, remark } = destination(site, page);
      const notes = [site === newest && "latest", remark].filter(Boolean).join("; ");
      const attributes = { href: url, "aria-current": site === SITE };
      return element("a", attributes, labelOf(site), notes && element("small", {}, ` ${notes}`));
    };
    list.replaceChildren(...releases.map(choice));
    warning.replaceChildren(
      isOld ? "This release is old. " : "This is not a final release. ",
      element("a", { href: destination(newest, page).url }, `Go to ${labelOf(newest)}`),
    );
  }

  // A phone lays a wide page out beyond its screen, and fixes things to that page's corner.
  function keepInView() {
    const { offsetLeft, offsetTop, width, height } = visualViewport;
    switcher.style.cssText = `left: ${offsetLeft + width}px; top: ${offsetTop + height}px;
      max-width: ${width}px`;
  }

  show();
  switcher.setAttribute("aria-busy", true);
  loading.then((page) => {
    show(page);
    switcher.removeAttribute("aria-busy");
    addEventListener("hashchange", () => show(page));
    // Doxygen's tree moves to an anchor with no event.
    for (const type of ["pointerenter", "focusin"]) {
      let hash = location.hash;
      switcher.addEventListener(type, () => hash !== (hash = location.hash) && show(page));
    }
  });
  switcher.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    summary.focus();
  });
  addEventListener("click", ({ target }) => menu.contains(target) || (menu.open = false));
  for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, keepInView);
  keepInView();
  switcher.prepend(arrivalNote() ?? "");
  document.body.prepend(switcher);
}

// Where a mark goes: in the page's title, or in a member's row and in the heading of its docs.
function placesOf(anchor) {
  if (!anchor) return [document.querySelector(".headertitle .title")];
  const target = document.getElementById(anchor) ?? document.getElementsByName(anchor)[0];
  const row = [...document.getElementsByClassName(`memitem:${anchor}`)].at(-1);
  const heading = [target?.nextElementSibling, target?.parentElement].find((near) =>
    near?.matches(".memtitle, .fieldname, .line, h1, h2, h3, h4"),
  );
  return [row?.lastElementChild, heading ?? (row ? null : target?.parentElement)];
}

function addMarks(page) {
  for (const [anchor, { marks }] of page?.rows ?? []) {
    for (const place of marks.length ? placesOf(anchor) : []) {
      const mark = (text) => [" ", element("span", { class: "dx-added" }, text)];
      place?.append(...marks.flatMap(mark));
    }
  }
}

if (PAGE_KEY && SITE) {
  const loading = load(`pages/${PAGE_KEY}.js`).catch(() => {}); // then links lead to main pages
  document.head.append(element("style", {}, SWITCHER_STYLE));
  const start = () => {
    addSwitcher(loading);
    loading.then(addMarks);
  };
  // In XHTML, a script is not deferred.
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
  else start();
}
