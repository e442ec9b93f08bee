"""Pages, dialogs and fragments."""
