import copy
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.errors import PlayerError
from game.storage import opening
from game.storage.level_files import drafts, levels
from game.storage.level_files.drafts import Draft
from game.storage.syntax.toml_patch import patched

BY_HAND = """\
# Höhenweg, by Ann
extends = 'canyon'   # the red one
mode = "race"
tips = ["Stay low"]

[course]
rings = [
  [100, 200, 60],  # the gate
  # Now the hard part.
  [700, 200, 40],
  [1400, 300, 40],
]

# By the river.
[[landmark]]
kind = "mast"
at_m = [5, 5]

# On the hill.
[[landmark]]
kind = "farm"  # Bob's
at_m = [900, 900]
"""


@pytest.fixture
def draft(tmp_path):
    (path := tmp_path / "mine.toml").write_text(BY_HAND, "utf-8")
    return Draft(path)


def change(draft, how, gesture=None):
    how(table := copy.deepcopy(draft.table))
    draft.change(table, gesture)


def test_only_what_was_changed_is_rewritten(draft):
    change(draft, lambda table: table["course"]["rings"][0].__setitem__(2, 75))
    draft.save()
    assert draft.path.read_text("utf-8") == BY_HAND.replace("200, 60", "200, 75")


def test_deleting_keeps_the_comments_of_the_rest_and_undo_gives_the_file_back(draft):
    change(draft, lambda table: (table["landmark"].pop(0), table["course"]["rings"].pop(1)))
    draft.save()
    text = draft.path.read_text("utf-8")
    assert tomllib.loads(text) == draft.table
    assert all(words in text for words in ("On the hill", "Bob's", "the gate", "Stay low"))
    assert draft.undo() and not draft.undo()
    draft.save()
    assert draft.path.read_text("utf-8") == BY_HAND
    assert draft.redo() and len(draft.table["landmark"]) == 1


def test_a_file_from_notepad_keeps_its_line_ends(tmp_path):
    (path := tmp_path / "mine.toml").write_bytes(BY_HAND.strip().encode().replace(b"\n", b"\r\n"))
    change(draft := Draft(path), lambda table: table["landmark"].append(table["landmark"][0]))
    assert not draft.save()
    assert path.read_bytes().count(b"\r\n") == path.read_bytes().count(b"\n") > BY_HAND.count("\n")


def test_a_gesture_is_one_step(draft):
    for title in "abc":
        change(draft, lambda table, title=title: table.update(title=title), gesture="typing")
    assert draft.undo() and "title" not in draft.table


def test_another_programs_save_is_taken_or_else_left_alone(draft):
    path = draft.path
    path.write_text(theirs := BY_HAND.replace("Stay low", "Climb"), "utf-8")
    assert draft.take_outside_change() and draft.table["tips"] == ["Climb"]
    path.write_text(theirs := theirs + "half a th", "utf-8")
    with pytest.raises(PlayerError, match=r"mine\.toml"):
        draft.take_outside_change()
    change(draft, lambda table: table.update(title="Mine"))
    assert draft.save()
    assert path.read_text("utf-8") == theirs
    assert levels.read(draft.path).level.title == "Mine"


def test_two_new_levels_never_share_a_file(home):
    first, second = (Draft(*drafts.begun_from(levels.find("canyon"), "heron")) for _ in "12")
    assert first.path == second.path and not first.path.exists()
    change(second, lambda table: table.update(title="山"))
    first.save()
    second.save()
    own = [entry.level for entry in levels.catalogue()[0] if entry.section == "own"]
    assert [(each.title, each.aircraft) for each in own] == [
        ("My level 1", "heron"),
        ("山", "heron"),
    ]


def test_a_new_level_has_the_land_that_was_flown():
    entry = levels.find("canyon").with_seed(77)
    path, table = drafts.begun_from(entry, "kestrel")
    assert levels.of_table(table, path).level.terrain == entry.level.terrain


def test_a_dropped_heightmap_is_copied_beside_the_level(tmp_path, home):
    (dropped := tmp_path / "N46E007.hgt").write_bytes(bytes(2 * 121 * 121))
    draft = Draft(*drafts.begun_from(opening.open_file(dropped).entry, "kestrel"))
    draft.save()
    dropped.unlink()
    change(draft, lambda table: table.update(title="Home"))
    draft.save()
    assert str(tmp_path) not in draft.path.read_text()
    assert levels.read(draft.path).level.heightmap.file.startswith(str(home / "levels" / "files"))


RINGS = st.lists(st.lists(st.integers(0, 3), min_size=3, max_size=5), min_size=1, max_size=4)
MARKS = st.lists(st.fixed_dictionaries({"kind": st.sampled_from("ab")}), min_size=1, max_size=3)
COURSE = st.fixed_dictionaries({}, optional={"rings": RINGS, "laps": st.integers(1, 2)})
TABLES = st.fixed_dictionaries(
    {}, optional={"landmark": MARKS, "course": COURSE, "title": st.text(max_size=3), "unit": MARKS}
)


@settings(max_examples=25)
@given(TABLES)
def test_a_patched_text_holds_the_new_values(after):
    assert tomllib.loads(patched(BY_HAND, tomllib.loads(BY_HAND), after)) == after


@pytest.mark.parametrize(
    ("name", "title", "blurb"),
    [
        ("geo:45.98,7.66", "Matterhorn 1", "45.980° N, 7.660° E · Switzerland"),
        ("geo:42.17,1.32", "My level 1", "km from"),
        ("andorra", "Andorra 1", "Geological Survey"),
    ],
)
def test_a_new_level_in_a_real_place_says_where_it_is(name, title, blurb):
    entry = opening.named_place(name) if ":" in name else levels.find(name)
    path, table = drafts.begun_from(entry, "kestrel")
    level = levels.of_table(table, path).level
    assert level.title == title and blurb in level.blurb
