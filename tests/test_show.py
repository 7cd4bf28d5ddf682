"""`show` in its three formats, on the example library."""

import json

import doxydb
from tests.support.commands import refusal, run
from tests.support.library import Library


def test_overloads_are_printed_with_their_links(kettle):
    shown = run("show", kettle, "Kettle.fill", "--site", "Kettle@2.0").stdout
    assert "  void fill()\n    Fills to the brim.\n" in shown
    assert "  bool fill(double litres)\n    Adds some water.\n" in shown
    assert shown.count("    https://example.org/2.0/classkettle_1_1Kettle.html#") == 2


def test_a_class_has_its_bases_its_members_and_what_it_inherits(kettle):
    shown = run("show", kettle, "TimedKettle").stdout
    assert "\n  Bases: kettle::Kettle\n" in shown
    assert "\n    void cancel() noexcept\n        Forgets the appointment.\n" in shown
    assert "\n  Inherited from kettle::Kettle: boil, fill, heatTo, keepWarm, limescale\n" in shown
    assert "\n  Inherited from kettle::Heater: temperature\n" in shown


def test_each_format_says_that_a_member_was_found_through_a_subclass(kettle):
    name, said = "Urn::temperature", "Found because kettle::Urn inherits from kettle::Heater."
    assert said in run("show", kettle, name).stdout
    assert said in run("show", kettle, name, "--markdown").stdout
    entry = json.loads(run("show", kettle, name, "--json").stdout)[0]
    assert entry["qualified_name"] == "kettle::Heater::temperature"
    assert entry["via"] == [
        {"relation": "base", "source": "kettle::Urn", "target": "kettle::Heater"}
    ]


def test_an_entry_is_still_the_symbol_that_a_search_gives(kettle):
    entry, symbol = (find(kettle, "kettle::Kettle")[0] for find in (doxydb.show, doxydb.search))
    assert isinstance(entry, doxydb.Symbol)
    assert len({entry, entry}) == 1
    whole, short = entry.as_json(), symbol.as_json()
    assert short.pop("declarations")[0].items() <= whole["declarations"][0].items()
    released = ["qualified_name", "name", "kind", "url", "site", "scope", "signature", "brief"]
    assert all(whole[key] == short[key] for key in [*released, "external", "bases"])


def test_a_kind_narrows_the_lookup(kettle):
    assert [entry.kind for entry in doxydb.show(kettle, "Kettle", kind="page")] == ["page"] * 2
    assert "No macro has" in run("show", kettle, "kettle::Kettle", "--kind", "macro").stderr


def test_two_formats_are_refused(kettle):
    assert "choose one" in refusal("show", kettle, "Kettle", "--json", "--markdown")


def test_each_format_has_the_whole_comment(specimen):
    """That is the header, the prose, the parameters and what has a column of its own."""
    facts = ["weir/weir.h", " of it.", "gate.measure(sign, &error);", "How far off it may be"]
    facts += ["or -1 if it is dry", "In a flood", "It takes a while", "1.2", "instead."]
    for flags in ([], ["--markdown"], ["--json"]):
        shown = run("show", specimen.db("weir", pages=True), "Gate::measure", *flags).stdout
        assert [fact for fact in facts if fact not in shown] == [], flags


def test_public_members_come_first_and_fields_keep_their_order(specimen):
    """Functions go by name, virtual or not."""

    def members(name):
        return [one.name for one in doxydb.show(specimen.db("weir", pages=True), name)[0].members]

    assert members("weir::Sign") == ["name", "zone", "age"]
    assert members("weir::Gate")[0] == "bare"
    assert members("weir::Gate")[-2:] == ["visits", "secret"]


def test_nothing_private_is_inherited(db):
    """Neither a private member, nor any member of a private base."""
    library = Library()
    for name in ("Urn", "Pot", "Stand"):
        library.add(name, "class")
    for name, access in ("Pot::pour", "public"), ("Pot::leak", "private"), ("Stand::tip", "public"):
        library.add(name, access=access)
    library.derive("Urn", "Pot")
    library.derive("Urn", "Stand")
    library.bases[1] = library.bases[1]._replace(access="private")
    shown = run("show", library.store(db), "Urn").stdout
    assert [line for line in shown.splitlines() if "Inherited" in line] == [
        "  Inherited from Pot: pour"
    ]


def test_a_long_declaration_is_broken_only_between_its_parameters(db):
    """Not at a comma in a string, and not less for a shift."""
    takes = ['const char *separator=","', "int flags=1<<3", f"int {'long_' * 20}=2"]
    library = Library()
    library.add("join", takes=takes)
    lines = run("show", library.store(db), "join").stdout.splitlines()
    assert [line.strip(" ,)") for line in lines if "=" in line] == takes
