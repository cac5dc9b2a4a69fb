"""The Chinese catalogue, its font, its line breaks, and how the language is chosen."""

import ctypes
import json
import re
import subprocess
import sys
from collections import Counter
from unittest.mock import Mock

import pytest

from game import i18n, languages, paths
from game.commands import translations
from game.scenes.scoring import MEDAL_NAMES
from game.storage.places import famous
from game.storage.saves.settings import SettingsStore
from game.ui import theme
from game.ui.drawing import fonts
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.line_breaks import NEVER_FIRST, NEVER_LAST
from game.ui.hud import guide_hud
from game.ui.widgets.panels import Notices

FIELD = re.compile(r"\{+[^{}]*\}+|%(?:\(\w+\))?[sr]\b|`[^`]+`")
MEND = "run python -m game.commands.translations, and translate what it lists"


@pytest.fixture(scope="module")
def catalogue():
    return translations.read(i18n.FOLDER / "zh.po")


@pytest.fixture(scope="module")
def pairs(catalogue):
    """English and Chinese. Chinese has one form, which answers to the plural."""
    return [
        (each.id[1], each.string[0]) if each.pluralizable else (each.id, each.string)
        for each in catalogue
        if each.id
    ]


@pytest.fixture
def canvas():
    canvas = Canvas()
    canvas.begin((1280, 720))
    return canvas


def test_every_text_has_a_translation(catalogue):
    wanted, held = ({(m.context, m.id) for m in c} for c in (translations.gathered(), catalogue))
    assert wanted ^ held == set(), MEND
    assert translations.untranslated(catalogue) == [], MEND
    assert translations.compiled(catalogue) == (i18n.FOLDER / "zh.mo").read_bytes(), MEND


def test_a_translation_keeps_the_placeholders_and_the_names_of_keys(pairs):
    assert [p for p in pairs if Counter(FIELD.findall(p[0])) != Counter(FIELD.findall(p[1]))] == []


def test_the_font_has_every_letter_of_the_catalogue_and_everyday_ones(pairs):
    letters = {letter for pair in pairs for letter in "".join(pair)} | set("饕餮魑魅我的關卡かな")
    assert [letter for letter in letters if not fonts.can_draw(letter)] == []
    hanzi = filter(i18n.is_wide, letters - set("關"))
    weights = {fonts.face_for(letter, theme.DISPLAY, 30).path.name for letter in hanzi}
    assert weights == {"NotoSansSC-Bold.otf"}, "run python -m game.artwork.chinese_font"
    assert not any(map(fonts.can_draw, "한אก"))


@pytest.mark.parametrize("typeface", [theme.BODY, theme.STRONG, theme.DISPLAY])
def test_each_typeface_draws_chinese_in_english_too(canvas, typeface):
    canvas.atlas.pending.clear()
    canvas.text("山關한א", 0, 50, 30, typeface=typeface)
    *letters, box, same_box = (image.tobytes() for *_place, image in canvas.atlas.pending)
    assert len({*letters, box}) == 3
    assert box == same_box


def test_english_opens_no_chinese_font(canvas, monkeypatch):
    monkeypatch.setattr(fonts, "_chinese", None)
    assert canvas.text("Nærøyfjord · 62° … “×” ←", 0, 50, 23) > 0


def test_small_chinese_is_enlarged_and_never_bold():
    face = fonts.face_for("警", theme.STRONG, 10)
    assert (face.path.name, face.pixels) == ("NotoSansSC-Regular.otf", 12)


def test_the_atlas_holds_the_whole_catalogue_at_once(canvas, pairs):
    letters = "".join({letter for _english, chinese in pairs for letter in chinese})
    canvas.fill(lambda: canvas.text(letters, 0, 50, 24))
    assert not canvas.atlas.full
    assert canvas.atlas.size > 1024


@pytest.mark.parametrize("room", range(150, 260, 9))
def test_lines_wrap_by_chinese_rules(canvas, room):
    text = "把 OpenTopography 的“高度图”（宽 1200 米）拖到这里，然后起飞。真的吗？！对，就是这样……"
    plain = canvas.wrapped(text, 20, room)
    assert all(canvas.measure(line, 20, theme.BODY) <= room for line in plain)
    on_card = guide_hud._lines(canvas, text, {}, 20, room)
    for lines in (plain, ["".join(piece.text for piece in line).strip() for line in on_card]):
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert not any(line[0] in NEVER_FIRST or line[-1] in NEVER_LAST for line in lines)
        assert all(any(whole in line for line in lines) for whole in ("OpenTopography", "1200 米"))
        assert len(lines) <= canvas.measure(text, 20) / room + 3


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize(
    ("asked", "name"),
    [
        ("珠峰", "Mount Everest"),
        ("三峡", "Three Gorges"),
        ("日本 火山", "Mount Fuji"),
        ("桂林", "Li River"),
        ("matterhorn", "Matterhorn"),
    ],
)
def test_places_are_found_by_their_chinese_names(language, asked, name):
    i18n.use(language)
    assert famous.search(asked)[0].name == name


def test_a_word_with_two_meanings_has_two_translations():
    assert i18n._(MEDAL_NAMES["gold"]) == i18n._("Gold") == "Gold"
    i18n.use("zh")
    assert (i18n._(MEDAL_NAMES["gold"]), i18n._("Gold")) == ("金牌", "金色")


@pytest.fixture
def system(monkeypatch):
    def set_up(platform, **variables):
        monkeypatch.setattr(languages, "sys", Mock(platform=platform))
        for name in languages.VARIABLES:
            monkeypatch.setenv(name, variables.get(name, ""))

    return set_up


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({}, "en"),
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "zh_SG"}, "zh"),
        ({"LANG": "fr_FR.UTF-8", "LANGUAGE": "fr:zh_TW:en"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LANGUAGE": "en:zh"}, "en"),
    ],
)
def test_the_language_of_linux(system, variables, language):
    system("linux", **variables)
    assert languages.of_system() == language


@pytest.mark.parametrize(("number", "language"), [(0x804, "zh"), (0x409, "en"), (0x1400, "en")])
def test_the_language_of_windows(system, monkeypatch, number, language):
    system("win32", LANG="zh_CN" if language == "en" else "en_US")
    windll = Mock(**{"kernel32.GetUserDefaultUILanguage.return_value": number})
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    assert languages.of_system() == language


@pytest.mark.parametrize(
    ("listed", "language"),
    [('(\n    "zh-Hans-CN",\n    "en-CN"\n)', "zh"), ('(\n    en,\n    "zh-Hans"\n)', "en")],
)
def test_the_language_of_macos(system, monkeypatch, listed, language):
    system("darwin", LANG="zh_CN" if language == "en" else "en_US")
    monkeypatch.setattr(languages, "MAC_COMMAND", ("echo", listed))
    assert languages.of_system() == language
    monkeypatch.setattr(languages, "MAC_COMMAND", ("false",))
    assert languages.of_system() != language


@pytest.mark.parametrize(
    ("stored", "words", "is_chinese"),
    [
        ('{"version": 1}', [], True),
        ('{"language": "auto"}', [], True),
        ('{"language": "en"}', [], False),
        ('{"language": "en"}', ["--language", "zh"], True),
        ('{"language": "zh"}', ["--lang=en"], False),
        ('{"language": ["en"]}', [], True),
        ("[1", [], True),
    ],
)
def test_the_command_line_counts_first_then_the_settings(
    command, monkeypatch, stored, words, is_chinese
):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    paths.settings().write_text(stored)
    status, _out, err = command("shot", *words)
    assert status == 2
    assert ("缺少必需的参数" if is_chinese else "arguments are required") in err


def test_settings_changes_the_language_and_keeps_it(app):
    from game.states.settings import SettingsScreen

    SettingsScreen(app, app.states[0]).menu.command("left")
    assert i18n._("Settings") == "设置"
    app.saver.flush()
    assert SettingsStore(app.saver, app.notify).now.language == "zh"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = 3", "应为 `str`，实为 `int`，位于 `title`"),
        ("title = 山", "无效的值（第 1 行，第 9 列）"),
        ("[terrain]\nseed = -1", "应为 `int` 且 >= 0，位于 `terrain.seed`"),
    ],
)
def test_what_libraries_say_of_a_file_is_translated(command, tmp_path, text, message):
    (tmp_path / "a.toml").write_text(text, "utf-8")
    assert message in command("check", tmp_path / "a.toml", "--language", "zh")[2]


def test_json_is_the_same_in_either_language(command):
    english, chinese = (command("list", "--json", "--language", each)[1] for each in ("en", "zh"))
    assert json.loads(english) == json.loads(chinese)
    assert "初次飞行" in command("list", "--language", "zh")[1]


def test_the_installer_speaks_chinese_with_no_package():
    code = (
        "from game import languages; from game.bootstrap import causes; "
        "languages.choose(['--language=zh']); print(causes.FULL_DISK)"
    )
    command = [sys.executable, "-S", "-X", "utf8", "-c", code]
    done = subprocess.run(command, cwd=paths.ROOT, capture_output=True, encoding="utf-8")
    assert done.stdout.startswith("磁盘已满"), done.stderr


def test_a_notice_stays_for_as_long_as_its_width_takes_to_read(monkeypatch):
    clock, notices = Mock(), Notices()
    monkeypatch.setattr("game.ui.widgets.panels.time", clock)
    clock.monotonic.return_value = 0
    notices.add("a" * 20)
    notices.add("字" * 20)
    clock.monotonic.return_value = 3
    assert notices.current() == ["字" * 20]


@pytest.mark.parametrize(("language", "hint"), [("en", "meant 'high'?"), ("zh", "是指 'high' 吗")])
def test_a_misspelt_choice_gets_the_nearest(command, language, hint):
    assert hint in command("list", "--quality", "hihg", "--language", language)[2]
