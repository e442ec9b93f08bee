"""Files that people upload: text, JSON and pictures, and the progress of reading them."""
