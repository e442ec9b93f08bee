"""Keeping what an import of notes overwrites, and taking the import back."""

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.actions.editing import version_of
from campaigns.actions.play import Play
from campaigns.models import Campaign
from sheets.deleted.models import FormerPicture
from sheets.journal.links import bind_waiting, in_parts, texts_of, write_links
from sheets.journal.models import Page, PagePicture
from sheets.journal.pictures import pictures_in
from sheets.texts.keeping import admit_anew, keep_as_they_stand
from sheets.texts.models import Admission
from sheets.vault.matching import CONTENT, Plan, digests_of
from sheets.vault.models import EarlierPage, PageOrigin
from sheets.vault.notes import Vault


def earlier_pages_in(campaign: Campaign) -> QuerySet[EarlierPage]:
    return EarlierPage.objects.filter(page__campaign=campaign)


def keep_what_changes(play: Play, vault: Vault, plan: Plan) -> None:
    """Before the pages are overwritten. The next event is the import's."""
    notes = {plan.pages[number]: vault.notes[number] for number in plan.changed}
    for some in in_parts(notes):
        keep_as_they_stand(play, some)
        origins = dict(PageOrigin.objects.filter(page__in=some).values_list("page", "content"))
        rows = [
            EarlierPage(
                page_id=(pk := values.pop("pk")),
                seq=play.next_seq,
                imported=notes[pk].digest,
                origin=origins.get(pk, ""),
                **values,
            )
            for values in Page.objects.filter(pk__in=some).values("pk", *CONTENT)
        ]
        EarlierPage.objects.bulk_create(rows)
        for page in Page.objects.filter(pk__in=plan.retracted.intersection(some)).without_texts():
            admit_anew(play, page)
        _keep_pictures(
            play, [r.page_id for r in rows if r.picture_version != notes[r.page_id].picture_version]
        )


def note_new_pages(play: Play, vault: Vault, plan: Plan) -> None:
    rows = (
        EarlierPage(
            page_id=plan.pages[number], seq=play.next_seq, imported=vault.notes[number].digest
        )
        for number in plan.new
    )
    EarlierPage.objects.bulk_create(rows)


def _keep_pictures(play: Play, pages: list[int]) -> None:
    for picture in PagePicture.objects.filter(page__in=pages).iterator(1):
        FormerPicture.objects.create(
            campaign=play.campaign, page_id=picture.pk, until=play.next_seq, image=picture.image
        )


def still_as_imported(earlier: QuerySet[EarlierPage]) -> list[int]:
    """The ids of those of its pages that nobody has edited or deleted since."""
    imported = dict(earlier.values_list("page", "imported"))
    return [pk for pk, digest in digests_of(sorted(imported)).items() if digest == imported[pk]]


def put_back(play: Play, earlier: QuerySet[EarlierPage]) -> list[int]:
    """The pages that the import updated, and returns their ids.

    One that has got new readers since stays, as its earlier text is a draft to them.
    """
    shared_since = Admission.objects.filter(page=OuterRef("page"), seq__gt=OuterRef("seq"))
    ids = still_as_imported(earlier.exclude(title="").exclude(Exists(shared_since)))
    for some in in_parts(ids):
        keep_as_they_stand(play, some, withdrawn=True)
        rows = list(earlier.filter(page__in=some).select_related("page"))
        for row in rows:
            _put_back(play, row)
        write_links(play.campaign, None, [text for row in rows for text in texts_of(row.page)])
        bind_waiting(play.campaign, [row.title for row in rows])
    return ids


def _put_back(play: Play, row: EarlierPage) -> None:
    page, values = row.page, {name: getattr(row, name) for name in CONTENT}
    if page.picture_version != row.picture_version:
        former = FormerPicture.objects.filter(page=page, until=row.seq).first()
        _keep_pictures(play, [page.pk])
        PagePicture.objects.filter(page=page).delete()
        values["picture_version"] = version_of(bytes(former.image)) if former else ""
        if former:
            PagePicture.objects.create(page=page, image=former.image)
            former.delete()
    if ".webp" in page.text + page.gm_text + row.text + row.gm_text:
        page.pictures.update(in_text=False)
        for field in ("text", "gm_text"):
            embedded = page.pictures.filter(field=field, key__in=pictures_in(values[field]))
            embedded.update(in_text=True)
    vars(page).update(values)
    page.save(update_fields=CONTENT)
    PageOrigin.objects.filter(page=page).update(content=row.origin)
    PageOrigin.objects.filter(page=page, reviewed=True).update(reviewed=False)
