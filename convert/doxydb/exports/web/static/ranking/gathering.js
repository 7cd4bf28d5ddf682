// The best ranks of one pass, sparing the work that cannot change them.

function gather(query, selection, limit) {
  let leaders = [];
  let last = null; // the worst rank that is still among the first `limit`

  function settle() {
    leaders = distinct(leaders).slice(0, limit);
    last = leaders[limit - 1];
    return leaders;
  }

  function offer(rank) {
    if (!rank || (last && compareRanks(last, rank) < 0)) return;
    if (leaders.push(rank) > 2 * limit) settle();
  }

  for (const row of ROWS_BY_QUALIFIED_NAME.get(query.text) ?? []) {
    if (selection.admits(row)) offer(rankOf(row, Tier.EXACT, AS_TYPED, WHOLE_NAME));
  }
  for (const reading of query.readings) {
    const term = prepared(reading.typed);
    const fitOf = reading.scopes.length
      ? remembered((scope) => scopeFit(reading, scope))
      : () => AS_TYPED;
    const fitWithTypo = (scope) => (fitsButForATypo(reading.scopes, scope) ? LOOSE : null);
    for (const name of NAMES) {
      if (!(query.typos ? sharesAStart : hasInOrder)(name.folded, term.folded)) continue;
      const fitFor = query.typos && name.folded === term.folded ? fitWithTypo : fitOf;
      let found;
      for (const row of name.rows) {
        const fit = fitFor(scopeOf(row));
        if (fit === null || Math.min(fit, LOOSE) > query.worstFit) continue;
        found ??= nameMatch(term, name, query.typos);
        if (!found || found.tier > last?.tier) break;
        if (selection.admits(row)) offer(standing(reading, row, found, fit));
      }
    }
  }
  return settle();
}

// Whatever matches without a typo has the letters of the term in their order.
function hasInOrder(folded, term) {
  for (let index = 0, at = 0; index < term.length; index++) {
    if (!(at = folded.indexOf(term[index], at) + 1)) return false;
  }
  return true;
}

// One edit leaves one of the term's first two characters near the start.
function sharesAStart(folded, term) {
  const start = folded.slice(0, 3);
  return !term || start.includes(term[0]) || start.includes(term[1]) || SURROGATE.test(term);
}
