"""Markdown as people keep notes in it, with Obsidian's additions."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

TABLE_RULE = re.compile(r"(?=.*\|)[ |:]*-[-| :]*")
STRUCK = re.compile(r"(?<!~)~~[^~\n]+~~(?!~)|<(?:s|del)>[^<\n]*</(?:s|del)>")
_LINK = re.compile(r"(!?)\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_BREAK = re.compile(r"</?(?:br|p|li)\b", re.IGNORECASE)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, and few runs need it

    return MarkdownIt()


def plain(text: str) -> str:
    """One line as it would be shown. A `<br>` becomes a line break."""
    if not re.search(r"[*_`\\<&]|\]\(|\[\[", text):
        return text
    text = _LINK.sub(lambda link: "" if link[1] else link[2], text)
    text = re.sub(r"(?<!\S)_{3,}(?!\S)|`class: [\w -]*`", "", text)  # a blank to fill in, or a theme's styling
    shown = ""
    for token in _parser().parseInline(text)[0].children or ():
        if token.type in ("text", "text_special", "code_inline"):
            shown += token.content
        elif token.type == "html_inline" and _BREAK.match(token.content):
            shown += "\n"
    return shown.replace("**", "").strip()


def table_cells(line: str) -> list[str]:
    """A pipe that is escaped, in a link or of a spoiler parts nothing. No text file holds the NUL that stands in."""
    line = _LINK.sub(lambda link: link[0].replace("|", "\0"), line.strip().replace("\\|", "\0"))
    line = re.sub(r"(?<= )\|\|[^\s|][^|]*\|\|(?= )", lambda spoiler: spoiler[0].replace("|", "\0"), line)
    return [cell.replace("\0", "|").strip() for cell in line.removeprefix("|").removesuffix("|").split("|")]
