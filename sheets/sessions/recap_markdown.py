"""A recap as a Markdown file, in which only the summary is Markdown of its own."""

import re
from datetime import timedelta, timezone

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.texts.markdown import Node, picture_in, read, rewritten, words_of
from sheets.core import labels
from sheets.sessions.recap import Arc, Recap
from sheets.sessions.story import StoryLine

# Everything that starts markup, HTML, an entity, a table cell, mathematics or a bare link.
_SPECIAL = re.compile(r"([\\`*_{}\[\]<>()#+!|~&$@=^]|(?<!\w)-|:(?=\S)|\.(?=\S)|(?<=\d)\.)")
_BEGINS_HTML = re.compile(r"(\\.)|<(?=[A-Za-z/!?])")
_BARS = "▁▂▃▄▅▆▇█"


def _text(text: str) -> str:
    return _SPECIAL.sub(r"\\\1", " ".join(text.split()))


def _summary(summary: str) -> list[str]:
    """As it was written, less the HTML and the pictures that the recap's page does not draw."""
    summary = re.sub(r"\r\n?", "\n", summary).rstrip()
    root = read(f"{summary}\n\nWhat follows")
    if root.kind == "Plain" or not summary:
        return [*map(_text, summary.splitlines()), ""] if summary else []
    text = rewritten(summary, filter(None, (_harmless(summary, node) for node in root.walk())))
    # A fence that was left open would take in the rest of the file.
    last = root.children[-1]
    fence = re.match(r"`+|~+", summary[last.start :]) if last.kind == "CodeBlock" else None
    return [text, *([fence[0]] if fence else []), ""]


def _harmless(summary: str, node: Node) -> tuple[int, int, str] | None:
    # The parser leaves a text's first backslash out of its place.
    start = node.start - (node.kind == "Text" and summary[node.start - 1 : node.start] == "\\")
    written = summary[start : node.end]
    match node.kind:
        case "CodeBlock":
            return start, node.end, written
        case "WikiLink":
            return start, node.end, "" if picture_in(node.value) else _text(words_of(node.value))
        case "Image":
            return start, start + 1, ""
        case "Text":
            return start, node.end, _BEGINS_HTML.sub(lambda found: found[1] or "\\<", written)
    return None


def _story(story: list[StoryLine]) -> str:
    lines: list[str] = []
    for line in story:
        if line.is_scene:
            lines += ["", f"### {_text(line.text)}", ""]
        else:
            lines.append(f"- {'★ ' if line.starred else ''}{_text(line.text)}")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _sparkline(arc: Arc, peak: int) -> str:
    return "".join(_BARS[point.total * (len(_BARS) - 1) // peak] for point in arc.stress)


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def as_markdown(campaign_name: str, recap: Recap, utc_offset: int = 0) -> str:
    """`utc_offset` is how many minutes the reader's clock is ahead."""
    started_at = recap.session.started_at.astimezone(timezone(timedelta(minutes=utc_offset)))
    peak = max([1, *(arc.peak for arc in recap.arcs)])
    heads = (
        _("Character"),
        _("Stress"),
        _("Peak"),
        _("Checks"),
        pgettext("heading of a list", "Fallout"),
        _("Wounds"),
    )
    lines = [
        f"# {_text(labels.session_name(recap.session.name))}",
        "",
        f"{_text(campaign_name)}, {date_format(started_at)}",
        "",
        *_summary(recap.summary),
        _row(*heads),
        _row(*["---"] * len(heads)),
        *(
            _row(
                _text(arc.character.name),
                _sparkline(arc, peak),
                arc.peak,
                sum(arc.outcomes.values()),
                "; ".join(map(_text, arc.fallout)),
                "; ".join(map(_text, arc.wounds)),
            )
            for arc in recap.arcs
        ),
    ]
    if recap.story:
        lines += ["", f"## {_('What happened')}", "", _story(recap.story)]
    return "\n".join(lines) + "\n"
