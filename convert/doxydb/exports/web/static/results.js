// Results as the elements that the served page has too, and what search.js offers the pages.

const RESULTS = 20;
const MOST_RESULTS = 1000;
const SUGGESTIONS = 8;
const RELEASES_NAMED = 3;

const span = (name, ...children) => element("span", { class: name }, ...children);
const note = (...children) => element("p", { class: "dx-empty", role: "status" }, ...children);
const anchor = (href, text, attributes) => element("a", { href, ...attributes }, text);

function pageUrl(page, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return new URL(`${page}?${new URLSearchParams(given)}`.replaceAll("%3A", ":"), HERE);
}

function lastingUrl({ row, site }, isOfOneSite) {
  const name = row.qualifiedName;
  const hasNamesakes = ROWS_BY_QUALIFIED_NAME.get(name).some(({ kind }) => kind !== row.kind);
  return pageUrl("go.html", {
    name,
    site: isOfOneSite && site.name,
    kind: hasNamesakes && row.kind,
  });
}

function highlighted(name, typed) {
  const matched = matchedPositions(typed, name);
  const runs = [];
  for (const [at, letter] of [...name.text].entries()) {
    if (!at || matched.has(at) !== matched.has(at - 1)) runs.push(["", matched.has(at)]);
    runs.at(-1)[0] += letter;
  }
  return runs.map(([text, isMatch]) => (isMatch ? element("mark", {}, text) : text));
}

function resultRow(places, number, typed) {
  const [first] = places;
  const { qualifiedName, name, kind } = first.row;
  const room = { summary: first.row.uncommented ? "" : "\u00a0" }; // so that rows do not jump
  const { url, signature, summary, declarations, labels = [] } = first.details ?? room;
  const hasPrefix = qualifiedName.endsWith(name.text);
  const prefix = hasPrefix ? qualifiedName.slice(0, -name.text.length) : "";
  const line = span(
    "dx-line",
    element("span", { class: "dx-prefix", title: prefix }, element("bdi", {}, prefix)),
    span("dx-name", highlighted(name, typed)),
    signature && span("dx-signature", signature),
    declarations > 1 && span("dx-label", `+${declarations - 1}`),
    labels.map((label) => element("span", { class: "dx-label", "data-label": label }, label)),
  );
  const href = url || lastingUrl(first, ABOUT.sites.length > 1);
  return element(
    "li",
    { id: `dx-result-${number + 1}` },
    element("span", { class: "dx-kind", "data-kind": kind }, kind),
    element("a", { class: "dx-hit", href }, line, summary && span("dx-brief", summary)),
    span("dx-releases", releaseLinks(places)),
  );
}

function releaseLinks([first, ...others]) {
  const attributes = { class: "dx-details", title: "A link that lasts when the page moves" };
  if (ABOUT.sites.length === 1) return anchor(lastingUrl(first), "link", attributes);
  const rest = others.splice(RELEASES_NAMED - 1).map(({ site }) => site.name);
  return [
    anchor(lastingUrl(first, true), first.site.name, attributes),
    ...others.map((place) =>
      anchor(lastingUrl(place, true), place.site.release || place.site.name),
    ),
    rest.length && element("span", { title: rest.join(", ") }, `+${rest.length}`),
  ];
}

function resultList(results, typed = "") {
  const rows = results.map((places, number) => resultRow(places, number, typed));
  return element("ol", { class: "dx-results", id: "dx-list" }, rows);
}

function footer(count, isCut, asked) {
  const said = `${isCut ? "The first " : ""}${count} result${count > 1 ? "s" : ""}`;
  const more = pageUrl("index.html", { ...asked, limit: Math.min(4 * count, MOST_RESULTS) });
  const canGrow = isCut && count < MOST_RESULTS;
  return element(
    "p",
    { class: "dx-foot" },
    element("span", { role: "status" }, said),
    canGrow && anchor(more, "More", { class: "dx-more" }),
    isCut && !canGrow && "Narrow the search to see the rest.",
  );
}

function nothingFound({ q, site, kind }) {
  const advice = "This search knows names and titles, and no descriptions.";
  const unfiltered =
    (site || kind) && anchor(pageUrl("index.html", { q }), "Search without filters");
  return note("Nothing matches ", element("strong", {}, q), ". ", unfiltered || advice);
}

function welcome() {
  const section = (title, content) => element("section", {}, element("h2", {}, title), content);
  const item = (href, text) => element("li", {}, anchor(new URL(href, HERE), text));
  const hint = (term, shows) => [element("dt", {}, term), element("dd", {}, shows)];
  const keys = (...names) => names.flatMap((name) => [element("kbd", {}, name), " "]);
  const example = (q) => anchor(pageUrl("index.html", { q }), element("code", {}, q));
  const sites = ABOUT.sites.map(({ root, home, name }) => item(root + home, name));
  const hints = [
    ...ABOUT.hints.flatMap(([q, shows]) => hint(example(q), shows)),
    ...hint(keys("\u2191", "\u2193", "Enter"), "choose, and open the docs"),
    ...hint(keys("/"), "back to the search box"),
  ];
  return element(
    "div",
    { class: "dx-columns" },
    section("Sites", element("ul", { class: "dx-plain" }, sites, item("llms.txt", "As Markdown"))),
    section("Ways to search", element("dl", { class: "dx-hints" }, hints)),
  );
}

const described = (results) => Promise.all(results.map(([first]) => describe(first)));

async function find(query, signal, preview) {
  signal.throwIfAborted(); // of keys typed while this script loaded, only the last counts
  const asked = { q: query.get("q") ?? "", site: query.get("site"), kind: query.get("kind") };
  if (!asked.q.trim()) return welcome();
  const limit = Math.min(Math.max(parseInt(query.get("limit")) || RESULTS, 1), MOST_RESULTS);
  const results = search(asked.q, selected(asked.site, asked.kind), limit + 1);
  if (!results.length) return nothingFound(asked);
  const isCut = results.splice(limit).length > 0;
  const list = () =>
    element("div", {}, resultList(results, asked.q), footer(results.length, isCut, asked));
  // The names do not wait for the network. Details that are loaded already come before this.
  const timer = setTimeout(() => signal.aborted || preview(list()));
  await described(results).finally(() => clearTimeout(timer));
  signal.throwIfAborted();
  return list();
}

// Where a lasting link leads: a `url`, or else an `explanation` of why it leads nowhere.
async function follow(query) {
  const name = query.get("name") ?? "";
  if (!name.trim()) return { explanation: note("This link lacks its name, as in go.html?name=f.") };
  const results = meanings(name, selected(query.get("site"), query.get("kind")));
  const place = meantPlace(results);
  if (place) {
    await describe(place);
    const explanation = note(`${name} is known, but has no page to lead to.`);
    return { url: place.details.url, explanation };
  }
  const offered = results.length ? results : nearest(name, selected(null, null), SUGGESTIONS);
  await described(offered);
  const wanted = [query.get("kind") || "symbol", query.get("site")].filter(Boolean).join(" of ");
  const said = results.length
    ? "Several symbols have the name "
    : `No ${wanted} has the whole name `;
  const heading = element("h2", {}, results.length ? "Choose one" : "Did you mean");
  const choices = offered.length ? [heading, resultList(offered)] : [];
  return { explanation: element("div", {}, note(said, element("strong", {}, name), "."), choices) };
}

document.currentScript.deliver({ find, follow });
