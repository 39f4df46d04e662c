"""The shipped catalogues are whole, and the check finds each way in which one can be wrong."""

import pytest

from fourfold.language.__main__ import main
from fourfold.language.catalogue import SHIPPED
from fourfold.language.extraction import extract
from fourfold.language.upkeep import TEMPLATE, begun, faults_of, updated, written
from tests.language.pseudo import template

UPDATE = "run: python -m fourfold.language update"
SOURCES = {
    "a.py": '# Translators: a greeting.\nt("Hello, {name}", name=tc("a name", "Red"))',
    "b.html": '{{ t("See [the rules].") | linked("rules") }}',
    "c.js": 'list.at(tn(\n  "One disc",\n  "{count} discs", 2));',
}
DUTCH = {
    "Hello, {name}": "Hallo, {name}",
    "Red": "Rood",
    "See [the rules].": "Zie [de regels].",
    "One disc": ("Eén schijf", "{count} schijven"),
}


def test_the_template_is_that_of_the_source():
    assert TEMPLATE.read_text(encoding="utf-8") == written(template()), UPDATE


@pytest.mark.parametrize("file", sorted(SHIPPED.glob("*.po")), ids=lambda file: file.stem)
def test_a_shipped_catalogue_has_every_message_well_formed(file):
    assert list(faults_of(file, template())) == [], UPDATE


@pytest.fixture
def small(tmp_path):
    for name, source in SOURCES.items():
        (tmp_path / name).write_text(source, encoding="utf-8")
    return extract(tmp_path)


@pytest.fixture
def dutch(small):
    entries = updated(begun("nl"), small)
    for entry in entries:
        if entry.id:
            entry.string = DUTCH[entry.id[0] if entry.pluralizable else entry.id]
    return written(entries)


def test_a_new_catalogue_has_its_name_plurals_comments_and_contexts(dutch):
    assert '"Language-Team: Nederlands\\n"' in dutch
    assert "nplurals=2; plural=(n != 1)" in dutch
    assert '#. a greeting.\n#: a.py\nmsgid "Hello, {name}"' in dutch
    assert 'msgctxt "a name"\nmsgid "Red"' in dutch


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Rood", "Rood", None),
        ("Rood", "", "'Red' is not translated"),
        ("{count} schijven", "", "'One disc' is not translated"),
        ("Hallo, {name}", "Hallo, {naam}", "has lost its part {name}"),
        ("Rood", "Rood {name}", "has no part {name}"),
        ("{count} schijven", "schijven", "has lost its part {count}"),
        ("[de regels]", "de regels]", "must keep its { } and [ ]"),
        ("Hallo, {name}", "Hallo, {name}}", "must keep its { } and [ ]"),
        ("#: b.html", "#, fuzzy", "is marked fuzzy"),
        ('msgid "Red"', 'msgid "Blue"', "'Blue' is no longer in the source"),
        ('msgstr "Rood"', 'msgtsr "Rood"', "it cannot be read"),
        ("(n != 1)", "(alert(n))", "it cannot be read"),
        ("(n != 1)", "(n % 3)", "a form past nplurals"),
    ],
)
def test_the_check_names_what_is_wrong(tmp_path, small, dutch, old, new, fault):
    assert old in dutch
    (tmp_path / "nl.po").write_text(dutch.replace(old, new), encoding="utf-8")
    faults = "\n".join(faults_of(tmp_path / "nl.po", small))
    assert fault in faults if fault else not faults


@pytest.mark.parametrize(
    ("name", "source"),
    [("a.py", 't(f"{x} wins")'), ("a.html", "{{ t(label) }}"), ("a.js", "t(`${x} wins`)")],
)
def test_a_computed_message_is_refused(tmp_path, name, source):
    (tmp_path / name).write_text(f"\n{source}", encoding="utf-8")
    with pytest.raises(ValueError, match=f"{name}, line 2: a message must be written out"):
        extract(tmp_path)


def test_the_command_fails_on_a_missing_message(pseudo_folder, monkeypatch, capsys):
    monkeypatch.setattr("fourfold.language.__main__.extract", template)
    assert main(["check", "eo"]) == 0
    file = pseudo_folder / "eo.po"
    file.write_text(file.read_text("utf-8").replace('msgid "Red"', 'msgid "Blue"'), "utf-8")
    assert main(["check", "eo"]) == 1
    assert "eo.po: 'Red' is not translated" in capsys.readouterr().out
