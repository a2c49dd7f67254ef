"""Read Markdown as people keep notes in it, with Obsidian's additions."""

import re
from functools import cache
from typing import TYPE_CHECKING

from importers.text import vocabulary

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

TABLE_RULE = re.compile(r"(?=.*\|)[ |:]*-[-| :]*")
STRUCK = re.compile(r"(?<!~)~~[^~\n]+~~(?!~)|<(?:s|del)>[^<\n]*</(?:s|del)>")
_LINK = re.compile(r"(!?)\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_BREAK = re.compile(r"</?(?:br|p|li)(?:\s[^<>]*=|\s*/?>)", re.IGNORECASE)
_FORMATTING = re.compile(
    r"<[!?]|</?(?:[abisu]|abbr|big|blockquote|center|code|d[dlt]|del|details|div|em|font|h[1-6r]|img|ins|kbd|mark|[ou]l|"
    r"pre|small|span|strike|strong|su[bp]|summary|table|tbody|t[dhrt]|thead)"
    r"(?:\s[^<>]*=|(?:\s+(?:open|hidden|nowrap|markdown))*\s*/?>)",  # `<a rival>` is no link
    re.IGNORECASE,
)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, and few runs need it

    return MarkdownIt().disable("autolink")  # it would take `<GM:spy>` for an address


def _tag(written: str) -> str:
    """Return the text that replaces an HTML tag.

    People also put plain words in angle brackets, which Markdown would take for a tag.
    """
    if _BREAK.match(written):
        return "\n"
    if not _FORMATTING.match(written):
        return f" ({written.strip('</>')}) " if vocabulary.is_secret_mark(written) else written
    return " (hidden) " if re.match(r"<(?:span|div)\b", written) and vocabulary.is_secret(written) else ""


def plain_text(text: str) -> str:
    """Return one line as it would be shown, without its markup. A `<br>` becomes a line break."""
    if not re.search(r"[*_`\\<&]|\]\(|\[\[", text):
        return text
    text = _LINK.sub(lambda link: "" if link[1] else link[2], text)
    text = re.sub(r"(?<!\S)_{3,}(?!\S)|`class: [\w -]*`", "", text)  # a blank to fill in, or a theme's styling
    shown = ""
    for token in _parser().parseInline(text)[0].children or ():
        if token.type in ("text", "text_special", "code_inline"):
            shown += token.content
        elif token.type == "html_inline":
            shown += _tag(token.content)
    return shown.replace("**", "").strip()


def table_cells(line: str) -> list[str]:
    """A pipe that is escaped, in a link or of a spoiler parts nothing. No text file holds the NUL that stands in."""
    line = _LINK.sub(lambda link: link[0].replace("|", "\0"), line.strip().replace("\\|", "\0"))
    line = re.sub(r"(?<= )\|\|[^\s|][^|]*\|\|(?= )", lambda spoiler: spoiler[0].replace("|", "\0"), line)
    return [cell.replace("\0", "|").strip() for cell in line.removeprefix("|").removesuffix("|").split("|")]
