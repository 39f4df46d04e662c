import pytest

from fourfold.server.identity.names import read_name, skeleton
from fourfold.server.refusals import RefusedError


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Ann   Lee ", "Ann Lee"),
        ("Zoe\u0308", "Zoë"),
        ("O\u2019Neil", "O'Neil"),
        ("\uff21\uff4e\uff4e", "Ann"),
        ("Ана", "Ана"),
        ("李明", "李明"),
        ("अनिल", "अनिल"),
        ("4wins", "4wins"),
    ],
)
def test_a_name_is_read_as_people_type_it(typed, shown):
    assert read_name(typed) == shown


@pytest.mark.parametrize(
    "imitation",
    ["MARILYN", "Mari1yn", "MariIyn", "rnarilyn", "Mari_lyn", "Mar\u00edlyn", "Mari\u0142yn"],
)
def test_look_alikes_share_a_skeleton(imitation):
    assert skeleton(read_name(imitation)) == skeleton("Marilyn")


def test_a_whole_name_in_another_alphabet_is_a_look_alike_too():
    assert skeleton("\u0410\u0422\u041e\u041c") == skeleton("\u0391\u03a4\u039f\u039c") == "atom"


def test_names_that_read_differently_stay_apart():
    names = ["Ann", "Anna", "Ann2", "Bo", "Боб", "अनिल", "अनल", "李明", "李朋"]
    assert len(set(map(skeleton, names))) == len(names)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "needs letters"),
        ("A", "2 to 30"),
        ("A" * 31, "2 to 30"),
        ("An\u200bn", "invisible"),
        ("An\u202en", "invisible"),
        ("An\x00n", "invisible"),
        ("<b>Ann", "begins with"),
        ("..", "begins with"),
        ("a/b", "begins with"),
        ("M\u0430ry", "mixes alphabets"),
        ("\u13aa\u13a2\u13b7", "could pass for another"),
        ("C0mputer Hard", "site's own"),
        ("The computer", "site's own"),
        ("Best", "site's own"),
        ("ADMIN", "site's own"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(RefusedError, match=cause):
        read_name(name)
