// The symbols of the export, from the index that `search_data.py` writes.

const NAMES = []; // each distinct name, with its rows
const ROWS_BY_QUALIFIED_NAME = new Map();

{
  let number = 0;
  for (const [place, text] of INDEX.names.entries()) {
    const name = prepared(text);
    name.rows = [];
    NAMES.push(name);
    for (const end = number + INDEX.rowCounts[place]; number < end; number++) {
      const setting = INDEX.settings[INDEX.rowSettings[number]];
      const [scope, kindOrder, external, uncommented, sites, prefix, endsInName = 1] = setting;
      const qualifiedName = (prefix ?? (scope && `${scope}::`)) + (endsInName ? text : "");
      const [kind, weight] = [KINDS[kindOrder], INDEX.rowWeights[number]];
      const row = {
        number,
        name,
        qualifiedName,
        kind,
        kindOrder,
        scope: kind === "file" ? qualifiedName.split("/").slice(0, -1).join("::") : scope,
        external,
        uncommented,
        weight,
        sites,
      };
      name.rows.push(row);
      append(ROWS_BY_QUALIFIED_NAME, qualifiedName, row);
    }
  }
}

// The rows that a search may return: those of a site, a project or all, and of one kind or all.
const selectionOf = remembered((siteAndKind) => {
  const [site, kind] = JSON.parse(siteAndKind);
  const numbersWhere = (test) => [...ABOUT.sites.keys()].filter((at) => test(ABOUT.sites[at]));
  let sites = numbersWhere(({ name }) => !site || site === name || site === `${name}@`);
  if (!sites.length) sites = numbersWhere(({ project }) => site === project);
  if (!sites.length) throw new Error(`there is no site ${site}`);
  if (kind && !KINDS.includes(kind)) throw new Error(`there is no kind ${kind}`);
  const has = (some) => sites.length === ABOUT.sites.length || some.some((n) => sites.includes(n));
  const parents = new Map();
  for (const [scope, parent, some] of INDEX.parents) if (has(some)) append(parents, scope, parent);
  const ofAnyKind = { sites, parents, admits: (row) => has(row.sites) };
  const admits = (row) => (!kind || row.kind === kind) && has(row.sites);
  return { sites, parents, admits, ofAnyKind };
});

const selected = (site, kind) => selectionOf(JSON.stringify([site, kind]));

// The symbols of a qualified name, a result for each kind and project. A result's `places` are
// its rows in each release: a site's own symbols first, then final releases, the newest first.
function resultsNamed(qualifiedName, selection, kind) {
  const places = (ROWS_BY_QUALIFIED_NAME.get(qualifiedName) ?? [])
    .filter((row) => selection.admits(row) && (!kind || row.kind === kind))
    .flatMap((row) => row.sites.map((number) => ({ row, number, site: ABOUT.sites[number] })))
    .filter(({ number }) => selection.sites.includes(number))
    .sort((a, b) => b.site.isFinal - a.site.isFinal || a.number - b.number)
    .sort((a, b) => a.row.external - b.row.external);
  const groups = new Map();
  for (const place of places) append(groups, `${place.row.kind} ${place.site.project}`, place);
  return [...groups.values()].sort(([a], [b]) => a.row.kindOrder - b.row.kindOrder);
}

function search(typed, selection, limit) {
  if (lengthOf(typed) > LONGEST_QUERY) {
    throw new Error(`the query has over ${LONGEST_QUERY.toLocaleString("en")} characters`);
  }
  const find = (query) => gather(query, selection, limit);
  return best(typed.replaceAll("\0", " "), find, selection.parents)
    .slice(0, limit)
    .flatMap(({ row }) => resultsNamed(row.qualifiedName, selection, row.kind))
    .slice(0, limit);
}

// Gives a place its `details`, which only the results that are shown need.
async function describe(place) {
  const { row, number, site } = place;
  const size = INDEX.rowsInAChunk;
  const chunk = await load(`${INDEX.detailsFolder}/${Math.floor(row.number / size)}.js`);
  const detail = chunk[row.number % size][row.sites.indexOf(number)];
  const [link, signature, summary, declarations, ...labels] = detail;
  const url = link && new URL(/^https?:\/\//i.test(link) ? link : site.root + link, HERE).href;
  place.details = { url, signature, summary, declarations, labels };
}
