"""A recap as a Markdown file, in which only the summary is Markdown of its own."""

import re
from datetime import datetime, timedelta, timezone

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.texts.markdown import Node, picture_in, read, rewritten, words_of
from sheets.core import labels
from sheets.sessions.lines import StoryLine
from sheets.sessions.recap import Arc, Recap

# Everything that starts markup, HTML, an entity, a table cell, mathematics or a bare link.
_SPECIAL = re.compile(r"([\\`*_{}\[\]<>()#+!|~&$@=^]|(?<!\w)-|:(?=\S)|\.(?=\S))")
_BEGINS_LIST = re.compile(r"^(\d+)\.")
_BEGINS_HTML = re.compile(r"(\\.)|<(?=[A-Za-z/!?])")
_BARS = "▁▂▃▄▅▆▇█"


def escaped(text: str) -> str:
    return _BEGINS_LIST.sub(r"\1\\.", _SPECIAL.sub(r"\\\1", " ".join(text.split())))


def text_markdown(summary: str, *, below: int = 0) -> list[str]:
    """As it was written, less the HTML and the pictures that the recap's page does not draw.

    Its headings move down by `below` ranks.
    """
    summary = re.sub(r"\r\n?", "\n", summary).rstrip()
    root = read(f"{summary}\n\nWhat follows")
    if root.kind == "Plain" or not summary:
        return [*map(escaped, summary.splitlines()), ""] if summary else []
    changes = (_harmless(summary, node, below) for node in root.walk())
    text = rewritten(summary, filter(None, changes))
    # A fence that was left open would take in the rest of the file.
    last = root.children[-1]
    fence = re.match(r"`+|~+", summary[last.start :]) if last.kind == "CodeBlock" else None
    return [text, *([fence[0]] if fence else []), ""]


def _harmless(summary: str, node: Node, below: int) -> tuple[int, int, str] | None:
    # The parser leaves a text's first backslash out of its place.
    start = node.start - (node.kind == "Text" and summary[node.start - 1 : node.start] == "\\")
    written = summary[start : node.end]
    match node.kind:
        case "Heading" if written.startswith("#"):
            return start, start, "#" * min(below, 6 - int(node.value["level"][1]))
        case "CodeBlock":
            return start, node.end, written
        case "WikiLink":
            return start, node.end, "" if picture_in(node.value) else escaped(words_of(node.value))
        case "Image":
            return start, start + 1, ""
        case "Text":
            return start, node.end, _BEGINS_HTML.sub(lambda found: found[1] or "\\<", written)
    return None


def story_markdown(story: list[StoryLine]) -> str:
    lines: list[str] = []
    for line in story:
        if line.is_scene:
            lines += ["", "* * *" if line.is_bare_scene else f"### {escaped(line.text)}", ""]
        else:
            lines.append(f"- {'★ ' if line.starred else ''}{escaped(line.text)}")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _sparkline(arc: Arc, peak: int) -> str:
    return "".join(_BARS[point.total * (len(_BARS) - 1) // peak] for point in arc.stress)


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _characters(recap: Recap) -> list[str]:
    arcs = recap.eventful_arcs
    peak = max([1, *(arc.peak for arc in arcs)])
    heads = (
        _("Character"),
        _("Stress"),
        _("Peak"),
        _("Checks"),
        pgettext("heading of a list", "Fallout"),
        _("Wounds"),
    )
    rows = [
        _row(
            escaped(arc.character.name),
            "" if recap.is_flat(arc) else _sparkline(arc, peak),
            arc.peak,
            sum(arc.outcomes.values()),
            "; ".join(map(escaped, arc.fallout)),
            "; ".join(map(escaped, arc.wounds)),
        )
        for arc in arcs
    ]
    return [_row(*heads), _row(*["---"] * len(heads)), *rows, ""] if rows else []


def day_of(moment: datetime, utc_offset: int) -> str:
    """`utc_offset` is how many minutes the reader's clock is ahead."""
    return date_format(moment.astimezone(timezone(timedelta(minutes=utc_offset))))


def as_markdown(campaign_name: str, recap: Recap, utc_offset: int = 0) -> str:
    lines = [
        f"# {escaped(labels.session_name(recap.session.name))}",
        "",
        f"{escaped(campaign_name)}, {day_of(recap.session.started_at, utc_offset)}",
        "",
        *text_markdown(recap.summary),
        *_characters(recap),
    ]
    if recap.story:
        lines += [f"## {_('What happened')}", "", story_markdown(recap.story)]
    return "\n".join(lines).rstrip() + "\n"
