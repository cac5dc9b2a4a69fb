"""Changes a TOML text to hold other values, and leaves its comments and layout as they are."""

from difflib import SequenceMatcher
from typing import Any

import tomlkit


def patched(text: str, before: dict[str, Any], after: dict[str, Any]) -> str:
    """`before` is what the text holds."""
    line_end = "\r\n" if "\r\n" in text else "\n"
    text = text.replace(line_end, "\n")
    # Or a new table would be written onto the last line.
    text += "\n" * (text[-1:] not in ("", "\n"))
    document = tomlkit.parse(text)
    _patch_table(document, before, after)
    return _with_comments_of(text, tomlkit.dumps(document)).replace("\n", line_end)


def _patch_table(node: Any, before: dict[str, Any], after: dict[str, Any]) -> None:
    for key in before.keys() - after.keys():
        del node[key]
    for key, value in after.items():
        if key in before:
            _patch(node, key, before[key], value)
        else:
            node[key] = _item(value)


def _patch(parent: Any, key: str | int, before: object, after: object) -> None:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        _patch_table(parent[key], before, after)
    elif isinstance(before, list) and isinstance(after, list) and before:
        _patch_list(parent[key], before, after)
    else:
        parent[key] = _item(after)


def _patch_list(node: Any, before: list[Any], after: list[Any]) -> None:
    """From its end, so that the indices hold."""
    matcher = SequenceMatcher(None, [*map(repr, before)], [*map(repr, after)], autojunk=False)
    for _what, start, end, new_start, new_end in reversed(matcher.get_opcodes()):
        paired = min(end - start, new_end - new_start)
        for index in reversed(range(start + paired, end)):
            del node[index]
        for index, value in enumerate(after[new_start + paired : new_end], start + paired):
            node.insert(index, value)
        for step in range(paired):
            _patch(node, start + step, before[start + step], after[new_start + step])


def _item(value: object) -> Any:
    """A list of lists, such as the rings, has a line for each."""
    if isinstance(value, dict):
        table = tomlkit.table()
        _patch_table(table, {}, value)
        return table
    if isinstance(value, list) and value and isinstance(value[0], list):
        rows = tomlkit.array().multiline(True)
        rows.extend(value)
        return rows
    return value


def _with_comments_of(old: str, new: str) -> str:
    """The library deletes with a table the comments under it, which head the next one."""
    before, after = old.splitlines(keepends=True), new.splitlines(keepends=True)
    lost = {line for line in before if line.lstrip().startswith("#")} - set(after)
    if lost:
        changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        for _what, start, end, _new_start, new_end in reversed(changes):
            after[new_end:new_end] = [line for line in before[start:end] if line in lost]
    return "".join(after)
