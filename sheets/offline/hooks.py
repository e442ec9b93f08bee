from sheets.web.slots import fill_slot

fill_slot("own_menu", "offline/parts.html#in-menu", order=25)
