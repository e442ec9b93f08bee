"""A recap as a Markdown file, in which only the summary is Markdown of its own."""

import re
from datetime import timedelta, timezone

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.templatetags.widgets import new_markdown
from sheets.core import labels
from sheets.journal.markup import without_brackets
from sheets.sessions.recap import Arc, Recap
from sheets.sessions.story import StoryLine

# Everything that starts markup, HTML, an entity, a table cell, mathematics or a bare link.
_SPECIAL = re.compile(r"([\\`*_{}\[\]<>()#+!|~&$@=^]|(?<!\w)-|:(?=\S)|\.(?=\S)|(?<=\d)\.)")
# HTML and pictures, which the recap's page does not draw either. Escapes and code are passed over.
_EMBEDDED = re.compile(r"(\\.|(?<!`)(`+)[^`]+\2(?!`))|<(?!https?://)(?=[A-Za-z/!?])|!(?=\[)")
_BLOCKS = new_markdown().disable("inline")
_BARS = "▁▂▃▄▅▆▇█"


def _text(text: str) -> str:
    return _SPECIAL.sub(r"\\\1", " ".join(text.split()))


def _summary(summary: str) -> list[str]:
    """Its lines as they were written, and a blank one after them."""
    lines = re.split(r"\r\n?|\n", without_brackets(summary).rstrip())
    blocks = _BLOCKS.parse("\n".join([*lines, "", "What follows"]))
    code = {n for b in blocks if b.map and b.type in ("fence", "code_block") for n in range(*b.map)}
    lines = [
        line if number in code else _EMBEDDED.sub(lambda found: found[1] or f"\\{found[0]}", line)
        for number, line in enumerate(lines)
    ]
    # A fence that was left open would take in the rest of the file.
    closing = [blocks[-1].markup] if blocks[-1].type == "fence" else []
    return [*lines, *closing, ""] if any(lines) else []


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
