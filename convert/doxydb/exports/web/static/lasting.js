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

// A member of the scope that is named, or else of what that derives from or is an alias of.
function reachedResults(name, selection) {
  const scopes = splitName(name);
  const member = scopes.pop();
  const bare = scopes.map((scope) => scope.split("<")[0]).join("::");
  const owners = new Set([scopes.join("::"), bare]);
  for (const owner of owners) {
    const found = resultsNamed(knownSpelling(owner ? `${owner}::${member}` : member), selection);
    if (found.length) return found;
    for (const parent of selection.parents.get(owner) ?? []) {
      const isSpecial = member.replace("~", "") === splitName(parent).at(-1);
      if (!isSpecial) owners.add(parent);
    }
  }
  return [];
}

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
