"""Makes resources/fonts: `python -m game.artwork.chinese_font /usr/share/fonts/opentype/noto`.

The folder is that of Debian's fonts-noto-cjk. This needs `fonttools`.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from game import i18n, paths

# Where Simplified Chinese stands in each of Noto's collections.
SIMPLIFIED = 2
# Mainland China's everyday set: 6,763 hanzi, with punctuation, signs and kana.
EVERYDAY = ("gb2312", 0xA1A1, 0xF7FE)
# The 5,401 common traditional hanzi. To save room, only the regular weight has them.
TRADITIONAL = ("big5", 0xA440, 0xC67E)


def letters_in(encoding: str, first: int, last: int) -> set[str]:
    decoded = (code.to_bytes(2).decode(encoding, "ignore") for code in range(first, last + 1))
    return {letter for text in decoded for letter in text if not letter.isascii()}


def write(source: Path, weight: str, letters: set[str]) -> None:
    font = TTFont(
        source / f"NotoSansCJK-{weight}.ttc", fontNumber=SIMPLIFIED, recalcTimestamp=False
    )
    options = subset.Options(layout_features=[], notdef_outline=True, name_IDs=["*"])
    options.drop_tables += ["GSUB", "GPOS", "BASE", "VORG", "vhea", "vmtx"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(letters))
    subsetter.subset(font)
    font.save(paths.RESOURCES / "fonts" / f"NotoSansSC-{weight}.otf")


if __name__ == "__main__":
    translated = set((i18n.FOLDER / "zh.po").read_text("utf-8"))
    everyday = letters_in(*EVERYDAY) | {letter for letter in translated if not letter.isascii()}
    write(Path(sys.argv[1]), "Regular", everyday | letters_in(*TRADITIONAL))
    write(Path(sys.argv[1]), "Bold", everyday)
