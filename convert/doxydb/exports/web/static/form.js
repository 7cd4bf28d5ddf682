// What the search page and the box in the docs have in common.

const find = async (...request) => (await load("search.js")).find(...request);

// A select for the site, where there is a choice, and one for the kind.
function filters() {
  const option = (value, label = value) => element("option", { value }, label);
  const sites = [...new Set(ABOUT.sites.map((site) => site.project))].flatMap((project) => {
    const names = ABOUT.sites.filter((site) => site.project === project).map((site) => site.name);
    const hasOwnOption = names.length > 1 && !names.includes(project);
    const whole = hasOwnOption ? [option(project, `${project}, all releases`)] : [];
    return [...whole, ...names.map((name) => option(name))];
  });
  const select = (name, options) =>
    element("select", { name, "aria-label": name }, option("", `All ${name}s`), options);
  return element(
    "div",
    { class: "dx-filters" },
    ABOUT.sites.length > 1 && select("site", sites),
    select(
      "kind",
      ABOUT.kinds.map((kind) => option(kind)),
    ),
  );
}
