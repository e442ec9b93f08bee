"""The whole story as files to keep. Neither needs the server, or anything else, to be read."""

from collections.abc import Iterator

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from sheets.models import Portrait
from sheets.sessions.recap_markdown import day_of, escaped, story_markdown, text_markdown
from sheets.story.book import Book, CastMember
from sheets.web.inlining import data_address, styles_in_one


def book_html(book: Book, utc_offset: int) -> str:
    portraits = Portrait.objects.filter(character__in=[c.id for c in book.characters + book.fallen])
    context = {
        "book": book,
        "styles": styles_in_one("tokens", "base", "texts", "book"),
        "utc_offset": utc_offset,
        "portraits": {each.pk: data_address(bytes(each.image), "image/webp") for each in portraits},
    }
    return render_to_string("story/file.html", context)


def book_markdown(book: Book, utc_offset: int) -> str:
    return "\n".join(_lines(book, utc_offset)).rstrip() + "\n"


def _lines(book: Book, utc_offset: int) -> Iterator[str]:
    yield from (f"# {escaped(book.name)}", "", _("The whole story"), "")
    for title, cast in ((_("Characters"), book.characters), (_("The fallen"), book.fallen)):
        if cast:
            yield from (f"## {title}", "", *map(_cast_line, cast), "")
    for chapter in book.chapters:
        yield from (f"## {escaped(chapter.name)}", "")
        yield from (f"*{day_of(chapter.started_at, utc_offset)}*", "")
        yield from text_markdown(chapter.summary, below=2)
        if chapter.story:
            # Without a heading, its lines would go on with a list that ends the summary.
            if chapter.summary and not chapter.story[0].is_scene:
                yield from (f"### {_('What happened')}", "")
            yield from (story_markdown(chapter.story), "")
    if book.epilogue:
        yield from (f"## {_('Epilogue')}", "", *text_markdown(book.epilogue, below=2))


def _cast_line(member: CastMember) -> str:
    player = _("played by %(name)s") % {"name": member.player} if member.player else ""
    about = filter(None, (member.character_class, member.background, player))
    line = " · ".join([f"**{escaped(member.name)}**", *map(escaped, about)])
    return f"- {line} – {escaped(member.fate)}" if member.fate else f"- {line}"
