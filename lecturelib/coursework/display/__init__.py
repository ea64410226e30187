"""How a problem and its solution are shown: as Markdown, HTML, plain text or notebook cells."""
