from campaigns.actions.editing import text_saved
from sheets.characters.actions.portraits import set_portrait
from sheets.journal.pictures import add_picture_to_text, set_page_picture
from sheets.storage.usage import check_growth, storage_context, within_the_limits
from sheets.transfer.actions import import_characters
from sheets.vault.actions import import_pages
from sheets.web.slots import fill_slot

fill_slot("deleted.storage", "storage/parts.html#usage", storage_context)

text_saved.add(check_growth)
for storing in (
    set_portrait,
    set_page_picture,
    add_picture_to_text,
    import_characters,
    import_pages,
):
    storing.watchers.add(within_the_limits)
