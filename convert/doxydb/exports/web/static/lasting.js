// What a lasting link means. It takes whole names only: the end of a name would not last, since
// it means another symbol once its own is removed.

const SENTENCE_MARKS = /[.,;:!?)\]}>'"`*\u2026\u3002\u2019\u201d]$/;

// The results of a name as it is, respelt, or without what a link in a sentence drags along.
function meanings(name, selection) {
  for (let marks = 0; marks <= 3; marks++) {
    const found = [name, respelt(name)].map((spelling) => resultsNamed(spelling, selection));
    const own = found.find((results) => results.length) ?? inheritedResults(name, selection);
    if (own.length || !SENTENCE_MARKS.test(name)) return own;
    name = name.slice(0, -1);
  }
  return [];
}

function inheritedResults(name, selection) {
  const scopes = splitName(respelt(name));
  const member = scopes.pop();
  const owners = new Set([scopes.join("::")]);
  for (const owner of owners) {
    const found = resultsNamed(`${owner}::${member}`, selection);
    if (found.length && member.replace("~", "") !== splitName(owner).at(-1)) return found;
    selection.parents.get(owner)?.forEach((parent) => owners.add(parent));
  }
  return [];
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
  if (!name.endsWith("operator()")) name = name.replace(/\(\)$/, "");
  return splitName(name, ANY_SEPARATOR).join("::").replace(/^::/, "");
}
