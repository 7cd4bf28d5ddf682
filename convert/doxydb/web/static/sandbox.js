// What Doxygen's scripts need, and a sandbox takes away. This is inlined in XHTML too: write no
// ampersand and no less-than sign.

// Up to 1.9.4 the search results are a frame, which calls on the page around it.
(() => {
  if (window.name === "MSearchResults") {
    const ask = (what) => () => top.postMessage(what, "*");
    window.parent = {
      searchBox: { CloseResultsWindow: ask("doxydb-close") },
      document: { getElementById: () => ({ focus: ask("doxydb-focus") }) },
    };
  }
  addEventListener("message", ({ data }) => {
    if (data === "doxydb-close") window.searchBox?.CloseResultsWindow();
    if (data === "doxydb-focus") document.getElementById("MSearchField")?.focus();
  });
})();

// The tree and the dark mode use cookies and storage. These keep their values in the tab's name.
(() => {
  let saved = {};
  try {
    saved = JSON.parse(window.name).doxydb || {};
  } catch {}
  const storage = (area) => {
    const items = new Map(saved[area]);
    const save = () => {
      saved[area] = [...items];
      if (window === top) window.name = JSON.stringify({ doxydb: saved });
    };
    return {
      items,
      get length() { return items.size; },
      key: (index) => [...items.keys()][index] ?? null,
      getItem: (key) => items.get(String(key)) ?? null,
      setItem: (key, value) => save(items.set(String(key), String(value))),
      removeItem: (key) => save(items.delete(String(key))),
      clear: () => save(items.clear()),
    };
  };
  for (const area of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, area, { value: storage(area) });
  }
  const cookies = storage("cookies");
  Object.defineProperty(document, "cookie", {
    get: () => [...cookies.items].map((pair) => pair.join("=")).join("; "),
    set(cookie) {
      const [name, ...value] = cookie.split(";")[0].split("=");
      cookies.setItem(name.trim(), value.join("="));
    },
  });
})();
