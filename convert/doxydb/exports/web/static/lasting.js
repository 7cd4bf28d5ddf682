// What a lasting link means. It takes whole names only: the end of a name would not last, since
// it means another symbol once its own is removed.

const SENTENCE_MARKS = /[.,;:!?)\]}>'"`*\u2026\u3002\u2019\u201d]$/;

// The results of a name, or of what it is without the marks that a link in a sentence drags along.
function meanings(name, selection) {
  for (let marks = 0; marks <= 3; marks++) {
    const exact = resultsNamed(name, selection);
    const found = exact.length ? exact : reachedResults(respelt(name), selection);
    if (found.length || !SENTENCE_MARKS.test(name)) return found;
    name = name.slice(0, -1);
  }
  return [];
}

// A name's members through the steps of name lookup, which `query/lookup.py` has worked out.
function reachedResults(name, selection) {
  let [scope, found] = ["", []];
  for (const part of splitName(name)) {
    found = memberResults(scope, part, selection);
    const named = memberResults(scope, part, selection.ofAnyKind);
    const parent = named.find(([{ row }]) => row.kind !== "function");
    scope = parent?.[0].row.qualifiedName ?? joined(scope, part);
  }
  const whole = resultsNamed(knownSpelling(name), selection);
  return whole.length ? whole : found;
}

function memberResults(scope, member, selection) {
  const scopes = new Set([scope]);
  for (const owner of scopes) {
    for (const spelling of [member, member.replace(/^(?!operator\b)([^<]+)<.*>$/, "$1")]) {
      const found = resultsNamed(knownSpelling(joined(owner, spelling)), selection);
      if (found.length) return found;
    }
    // The values of a plain enum are named in the scope around it.
    const around = joined(splitName(owner).slice(0, -1).join("::"), member);
    const values = resultsNamed(around, selection).filter(([{ row }]) => row.scope === owner);
    if (values.length) return values;
    for (const parent of selection.parents.get(owner) ?? []) {
      const isSpecial = member.replace("~", "") === splitName(parent).at(-1);
      if (!isSpecial) scopes.add(parent);
    }
  }
  return [];
}

const joined = (scope, name) => (scope ? `${scope}::${name}` : name);

// Spaces in an operator or among template arguments do not count.
function knownSpelling(name) {
  if (!/operator|</.test(name)) return name;
  const tight = name.replaceAll(" ", "");
  const isSame = (known) => known.replaceAll(" ", "") === tight;
  return [...ROWS_BY_QUALIFIED_NAME.keys()].find(isSame) ?? name;
}

// The one place that is meant, in the newest final release that has the name; or none.
function meantPlace(results) {
  const all = results.flat();
  const own = all.some(({ row }) => !row.external) ? all.filter(({ row }) => !row.external) : all;
  const [first] = own.sort((a, b) => b.site.isFinal - a.site.isFinal || a.number - b.number);
  const isRival = ({ site, row }) =>
    site.project !== first.site.project || (site === first.site && row !== first.row);
  return own.some(isRival) ? undefined : first;
}

function nearest(name, selection, limit) {
  const near = search(name, selection, limit);
  return near.length ? near : search(splitName(respelt(name)).at(-1), selection, limit);
}

function respelt(name) {
  name = name.trim();
  if (!name.replaceAll(" ", "").endsWith("operator()")) name = name.replace(/\(\)$/, "");
  return splitName(name, ANY_SEPARATOR).join("::").replace(/^::/, "");
}
