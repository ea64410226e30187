"""What the build runs, what makes it fail, and what it makes of a chapter."""

import re

import nbformat
from bs4 import BeautifulSoup

MARKED_CHAPTER = """# Marked

```{admonition} Aims
:class: objectives
Learn.
```

## Lines

```{code-cell} ipython3
---
tags: [slide]
mystnb: {figure: {caption: A line.}, image: {alt: A line that rises.}}
---
import matplotlib.pyplot as plt
slope = 2.5
plt.plot([0, slope]);
```

Unmarked prose, with a link to the [slides](slides:week4).

```{admonition} Slope
:class: key
It is {eval}`f"{slope:.2f}"`.
```
"""


def cell(code):
    return f"# Title\n\n```{{code-cell}} ipython3\n{code}\n```\n"


def executed(build):
    assert build.returncode == 0, build.stdout
    return re.findall(r"([\w-]+)\.md: Executed notebook", build.stdout)


def test_a_rebuild_runs_an_edited_chapter_and_after_a_library_edit_all(small_book):
    small_book.write("01-a", cell("1"))
    small_book.write("02-b", cell("2"))
    assert executed(small_book.build()) == ["01-a", "02-b"]

    small_book.write("02-b", cell("3"))
    assert executed(small_book.build()) == ["02-b"]

    with (small_book.root / "lecturelib/foundations/errors.py").open("a") as source:
        source.write("# edited\n")
    assert executed(small_book.build()) == ["01-a", "02-b"]


def test_a_line_that_is_printed_in_parts_stays_one_line(small_book):
    small_book.write("01-a", cell("print('one', end=' ', flush=True); print('line')"))
    executed(small_book.build())
    assert "one line" in small_book.html("chapters/01-a")


def test_faults_fail_the_build_until_they_are_mended(small_book):
    small_book.write("01-error", cell("1 / 0"))
    small_book.write("02-stderr", cell("import warnings; warnings.warn('careful')"))
    small_book.write("03-value", cell("1") + "{eval}`absent`")
    small_book.write("04-link", "# Link\n\n[gone](05-gone.md)", runs=False)
    for name in ["06-sound", "07-sound"]:  # with more than five pages, they run side by side
        small_book.write(name, "# Sound", runs=False)
    for _ in range(2):
        build = small_book.build()
        assert build.returncode != 0
        for complaint in ["ZeroDivisionError", "stderr was found", "`absent` failed", "05-gone"]:
            assert complaint in build.stdout


def test_a_trimmed_course_keeps_its_numbers_and_no_trace_of_what_is_left_out(small_book):
    small_book.write("01-a", "# Gone\n\nZebras.", runs=False)
    small_book.write("09-b", "# Kept\n\nSee [chapter 1](01-a.md#gone).\n\n## More", runs=False)
    executed(small_book.build())
    assert 'href="01-a.html#gone"' in small_book.html("chapters/09-b")

    executed(small_book.build(chapters="09-*"))
    page = small_book.html("chapters/09-b")
    assert "See chapter 1." in page
    assert '<span class="section-number">9.1. </span>More' in page
    assert "9. Kept" in small_book.html("index")
    assert not list(small_book.site.rglob("01-a*"))
    assert "Zebras" not in (small_book.site / "searchindex.js").read_text(encoding="utf-8")


def test_a_trimmed_courses_decks_and_notebooks_lead_only_to_what_is_there(small_book):
    small_book.settings["sphinx"]["config"]["slide_decks"] = {"week1": [1], "week2": ["08", "09"]}
    small_book.settings["sphinx"]["config"]["withheld_solutions"] = ["08"]  # as YAML reads [08]
    small_book.write("01-a", "# Gone", runs=False)
    small_book.write("08-b", "# Kept\n\n## Noise raises R²\n\n[one](slides:week1)", runs=False)
    small_book.write("09-c", cell("1") + "[gone](01-a.md), [kept](08-b.md#noise-raises-r²)")
    executed(small_book.build(chapters="0[89]-*", SITE_URL="https://example.org"))
    assert [deck.name for deck in small_book.site.glob("book/slides/*")] == ["week2.html"]
    assert "week1" not in small_book.html("chapters/08-b")
    assert 'id="noise-raises-r2"' in small_book.html("chapters/08-b")
    notebook = nbformat.read(small_book.site / "_sources/book/chapters/09-c.ipynb", as_version=4)
    kept = "https://example.org/book/chapters/08-b.html#noise-raises-r2"
    assert notebook.cells[-1].source == f"gone, [kept]({kept})"


def test_an_outline_takes_parts_of_its_chapter_and_warns_of_one_that_is_gone(small_book):
    small_book.write("09-b", MARKED_CHAPTER)
    outline = (
        "## It rises\n\n@figure A line\n\n> Ask why.\n\n## By $b$\n\n@box Slope\n@formula y = x\n"
    )
    (small_book.root / "book/slides").mkdir()
    (small_book.root / "book/slides/09-b.md").write_text(outline)
    build = small_book.build()
    assert build.returncode != 0 and 'nothing that matches "@formula y = x"' in build.stdout

    first, second = BeautifulSoup(small_book.html("slides/week4"), "html.parser")("section")[2:]
    assert first.h3.text == "It rises" and first.img["alt"] == "A line that rises."
    assert "A line." in first.aside.text and "Ask why." in first.aside.text
    assert "It is 2.50." in second.text


def test_a_chapter_gives_slides_and_a_plain_notebook(small_book):
    small_book.write("09-b", MARKED_CHAPTER)
    executed(small_book.build())
    assert 'href="../slides/week4.html"' in small_book.html("chapters/09-b")

    deck = BeautifulSoup(small_book.html("slides/week4"), "html.parser")
    assert [title.text for title in deck.select("h3")] == ["Aims", "9.1. Lines", "Slope"]
    assert "It is 2.50." in deck.text
    assert "Figure 9.1" in deck.text
    assert "Unmarked" not in deck.text

    notebook = nbformat.read(small_book.site / "_sources/book/chapters/09-b.ipynb", as_version=4)
    assert notebook.cells[-1].source.endswith("> It is 2.50.")
