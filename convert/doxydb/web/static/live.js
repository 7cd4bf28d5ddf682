// Results as you type, and the keyboard: for the served pages and for a web export alike.

function focusOnSlash(findBox) {
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input[type=search], input[type=text], textarea");
    if (event.key === "/" && !isTyping && !event.ctrlKey && !event.metaKey && findBox()) {
      event.preventDefault();
      findBox().focus();
      findBox().select();
    }
  });
}

const filledFields = (form) => new URLSearchParams([...new FormData(form)].filter(([, v]) => v));

// `find(query, signal, preview)` gives the nodes for a query's parameters. It may first pass
// `preview` the same rows, as far as it knows them. Returns the function that starts a search.
function searchLive({ box, results, typed, find, onShown }) {
  let request = new AbortController();
  let isShown = Promise.resolve(true); // of the latest request; false if it failed or was dropped
  let hasFailed = false;
  let chosen = 0;

  const rows = () => [...results.querySelectorAll(".dx-results > li")];

  function choose(index) {
    const all = rows();
    chosen = Math.max(0, Math.min(index, all.length - 1));
    all.forEach((row, place) => row.setAttribute("aria-current", place === chosen));
    box.setAttribute("aria-activedescendant", all[chosen]?.id ?? "");
    return all[chosen];
  }

  function showFailure(error, retry) {
    const note = document.createElement("p");
    const button = Object.assign(document.createElement("button"), { textContent: "Try again" });
    button.addEventListener("click", retry);
    note.className = "dx-empty dx-filters";
    note.setAttribute("role", "alert");
    note.append(`The search failed: ${error.message}.`, button);
    results.replaceChildren(note);
  }

  // `kept` is the number of rows that the reader has already seen.
  async function load(query, kept, signal) {
    function show(nodes) {
      signal.throwIfAborted();
      const place = kept && scrollY;
      results.replaceChildren(nodes);
      const row = choose(kept);
      if (kept) {
        scrollTo(scrollX, place);
        row?.querySelector(".dx-hit").focus({ preventScroll: true });
      }
    }

    results.setAttribute("aria-busy", true);
    try {
      show(await find(query, signal, show));
      onShown?.(query);
    } catch (error) {
      if (signal.aborted) return false;
      hasFailed = true;
      showFailure(error, () => {
        box.focus();
        search(query, kept);
      });
    }
    results.removeAttribute("aria-busy");
    return !hasFailed;
  }

  function search(query = typed(), kept = 0) {
    request.abort();
    request = new AbortController();
    hasFailed = false;
    isShown = load(query, kept, request.signal);
  }

  results.addEventListener("click", (event) => {
    const more = event.target.closest(".dx-more");
    if (!more || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!results.hasAttribute("aria-busy")) search(new URL(more.href).searchParams, rows().length);
  });

  box.addEventListener("keydown", async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.isComposing) return;
    event.preventDefault();
    if (hasFailed) return search();
    // A quick typist means the results of what is now in the box, and never those still shown.
    if (!(await isShown)) return;
    const row = choose(chosen + step);
    if (step) row?.scrollIntoView({ block: "nearest" });
    else row?.querySelector(event.shiftKey ? ".dx-details" : ".dx-hit").click();
  });

  choose(0);
  return search;
}

// A page that is all about its search, so that its address and its title follow the query.
function searchPage(form, find) {
  const [box, results] = ["dx-query", "dx-results"].map((id) => document.getElementById(id));

  function onShown(query) {
    history.replaceState(null, "", String(query) ? `?${query}` : location.pathname);
    document.title = [query.get("q"), form.dataset.title].filter(Boolean).join(" - ");
  }

  const search = searchLive({ box, results, typed: () => filledFields(form), find, onShown });
  form.addEventListener("input", () => search());
  form.classList.add("dx-is-live");
  box.setSelectionRange(box.value.length, box.value.length);
  return search;
}
