"""Each recipe on a C, a C++ and a C# site, against the XML of the same build."""

import pytest

import doxydb
from doxydb.query.recipes import recipes
from tests.support import doxygen, needs, recipe_oracle

# A line that begins with a release's number is only in that release.
C = """
/** \\file */
/** A pot. */ struct pot { /** Holds hot water. */ int litres; char *label;
2 /** Its lid. */ int lid;
};
/** Opens one for hot \\b water. \\param litres How much. */
POT_API struct pot *pot_open(int litres);
/** Fills it. \\param p Gets the hot water. */ POT_API int pot_fill(struct pot *p, unsigned int n);
/** Says whether the water is hot. */ int POT_CALL pot_is_hot(const struct pot *p);
POT_API void pot_close(struct pot *p);
/** \\deprecated Use pot_fill(). */ void pot_top_up(void);
1 /** \\deprecated Too loud. */ void pot_whistle(void);
1 /** Rattles. */ void pot_rattle(void);
2 /** Descales. */ void pot_descale(void);
"""
CPP = """
/** \\file */
/** Tea. */ namespace tea {
/** A pair. */ template <class T> struct Pair { T x; };
/** A size. */ typedef Pair<float> Size;
/** Gives hot water. */ class Heater { public:
  /** Heats. \\param to How hot. */ virtual void heat(int to, Size room) = 0;
  /** Its size. */ virtual const Size &size() const; };
/** A pot. */ class Pot : public Heater { public:
  /** Pours hot \\ref Heater "water". */ void pour(int cups);
  /** Pours all. \\return Whether the hot `water` is gone. */
  bool pour(const tea::Size &cup, int n);
  Pair<Size> sizes(Pair<Size> *limits);
  /** \\deprecated Use pour(). */ void tip();
1 /** \\deprecated Too loud. */ void whistle();
1 /** Rattles. */ void rattle();
2 /** Descales. */ Size descale();
};
/** An urn. */ class Urn : public Pot {};
}
"""
CSHARP = """
/** Tea. */ namespace Tea {
/** The kitchen. */ namespace Kitchen {
/** A cup. */ public class Cup { /** Its size. */ public int Size { get; } }
/** Gives hot water. */ public interface IHeater {
  /** Heats. \\param to How hot. */ Cup Heat(int to); }
/** A pot. */ public abstract class Pot : IHeater {
  /** Heats the *hot* water. \\param to How hot. */ public Cup Heat(int to) { }
  /** Pours. */ public abstract void Pour(Cup cup);
  /** Pours all. \\param cups For hot water. */
  public static Cup[] Pour(int n, params Cup[] cups) { }
  public List<Cup> Stack(List<Cup> cups) { }
  /** \\deprecated Use Pour(). */ public void Tip() { }
1 /** \\deprecated Too loud. */ public void Whistle() { }
1 /** Rattles. */ public void Rattle() { }
2 /** Descales. */ public void Descale() { }
}
/** An urn. */ public class Urn : Pot { }
} }
"""
SITES = {
    "pot.h": (C, "pot", "pot_fill", "pot", "pot"),
    "tea.h": (CPP, "tea::Pot", "tea::Pot::pour", "tea::Heater", "Size"),
    "Tea.cs": (
        CSHARP,
        "Tea::Kitchen::Pot",
        "Tea::Kitchen::Pot::Pour",
        "Tea::Kitchen::IHeater",
        "Cup",
    ),
}
NOT_IN_C = ("subclasses", "pure_virtual_functions")


@pytest.fixture(scope="module", params=SITES)
def built(request, tmp_path_factory):
    source, *values = SITES[request.param]
    typed = dict(zip(("scope", "name", "base", "type"), values, strict=True), words="hot water")
    db, sides = tmp_path_factory.mktemp("db") / "api.db", []
    for release, other in ("12", "21"):
        folder = tmp_path_factory.mktemp("sources")
        lines = (line.removeprefix(release) for line in source.split("\n") if line[:1] != other)
        (folder / request.param).write_text("\n".join(lines))
        settings = f"PROJECT_NUMBER={release}", "JAVADOC_AUTOBRIEF=YES"
        html = doxygen.run(folder, folder / "out", *settings, binary=needs.program("doxygen"))
        doxydb.convert(db, html)
        sides.append(recipe_oracle.read(html.parent / "xml"))
    expected = recipe_oracle.expected(*sides, **typed)
    if source is CSHARP:
        typed = {key: value.replace("::", ".") for key, value in typed.items()}
    return db, typed | {"site": "2", "old": "1", "new": "2"}, expected, source is C


@pytest.mark.parametrize("recipe", recipes(), ids=lambda recipe: recipe.slug)
def test_a_recipe_gives_the_rows_that_the_xml_has(built, recipe):
    db, typed, expected, is_c = built
    result = doxydb.sql(db, recipe.slug, param={name: typed[name] for name in recipe.parameters})
    assert recipe_oracle.names(recipe.slug, result.as_json()) == expected[recipe.slug]
    assert result.rows or (is_c and recipe.slug in NOT_IN_C)
