var indexSectionsWithContent =
{
  0: "bcdfghklptuw~",
  1: "hktu",
  2: "k",
  3: "k",
  4: "bcfhklpt~",
  5: "c",
  6: "c",
  7: "b",
  8: "bgw",
  9: "k",
  10: "dk"
};

var indexSectionNames =
{
  0: "all",
  1: "classes",
  2: "namespaces",
  3: "files",
  4: "functions",
  5: "variables",
  6: "typedefs",
  7: "enums",
  8: "enumvalues",
  9: "defines",
  10: "pages"
};

var indexSectionLabels =
{
  0: "All",
  1: "Classes",
  2: "Namespaces",
  3: "Files",
  4: "Functions",
  5: "Variables",
  6: "Typedefs",
  7: "Enumerations",
  8: "Enumerator",
  9: "Macros",
  10: "Pages"
};

