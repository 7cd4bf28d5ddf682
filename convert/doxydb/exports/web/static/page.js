// index.html and go.html.

const box = document.getElementById("dx-query");
const form = document.getElementById("dx-live");
const asked = new URLSearchParams(location.search);
const PLUS_SIGN = /(?<=operator(?:%20)?)\+(?:\+|=|%3D)?(?=$|[&(.,;])/gi;
const title = [...new Set(ABOUT.sites.map((site) => site.project))].join(", ");

function showTitle() {
  const [first, ...others] = ABOUT.sites;
  const copied = ABOUT.sites.filter((site) => site.isCopied);
  const { root, home } = copied.find((site) => site.isFinal) ?? copied[0] ?? first;
  const link = element("a", { href: new URL(root + home, HERE) }, title);
  document.querySelector("h1").replaceChildren(link);
  box.placeholder = `Search ${others.length ? title : first.name}`;
}

// A bookmark outlives a release. Search its project in its place, or else all sites, and say so.
function replaceStaleSite() {
  const site = asked.get("site");
  const isKnown = ({ name, project }) => [name, `${name}@`, project].includes(site);
  if (!site || ABOUT.sites.some(isKnown)) return;
  const { project = "" } = ABOUT.sites.find((one) => site.startsWith(`${one.project}@`)) ?? {};
  asked.set("site", project);
  const said = `There is no site ${site}, so this search covers ${project || "all sites"}.`;
  const note = element("p", { class: "dx-note" }, said);
  form.after(note);
  form.addEventListener("input", () => note.remove());
}

function startSearchPage() {
  replaceStaleSite();
  form.dataset.title = `Search ${title}`;
  form.append(filters());
  box.value ||= asked.get("q") ?? "";
  for (const select of form.querySelectorAll("select")) {
    const value = asked.get(select.name) ?? "";
    const isOffered = [...select.options].some((option) => option.value === value);
    if (!isOffered) select.append(element("option", { value }, value));
    select.value = value;
  }
  asked.set("q", box.value);
  searchPage(form, find)(new URLSearchParams([...asked].filter(([, value]) => value)));
}

async function followLastingLink() {
  // In a link that someone typed, the `+` of `operator+=` is no space.
  const withPluses = location.search.replace(PLUS_SIGN, (sign) => sign.replaceAll("+", "%2B"));
  asked.set("name", new URLSearchParams(withPluses).get("name") ?? "");
  const results = document.getElementById("dx-results");
  try {
    const { url, explanation } = await (await load("search.js")).follow(asked);
    if (url) return location.replace(url);
    results.replaceChildren(explanation);
  } catch (error) {
    results.replaceChildren(element("p", { class: "dx-empty" }, `Sorry, ${error.message}.`));
  }
  box.value ||= asked.get("name") ?? "";
}

showTitle();
focusOnSlash(() => box);
if (form) startSearchPage();
else followLastingLink();
