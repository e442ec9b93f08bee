"""Relations between pages and characters, and the boards and maps on which those are pinned."""
