import nbformat
import pytest
from nbformat import v4

from lecturelib.foundations.markdown import folded
from lecturelib.publishing.export import export_page, export_pages, run_page
from lecturelib.publishing.markdown import Site
from lecturelib.publishing.plain import Page
from lecturelib.publishing.values import NoValue, Values

CHAPTER = """---
jupytext: {text_representation: {extension: .md, format_name: myst}}
kernelspec: {name: python3, display_name: Python 3, language: python}
---
# Counting

```{code-cell} ipython3
n = 1;
```

First {eval}`n`.

```{code-cell} ipython3
---
tags: [hide-input]
mystnb: {figure: {caption: "Now {eval}`n`."}, image: {alt: A number.}}
---
n += 1
n
```

Half is {eval}`f"{n /
2:.1f}"`.
"""


@pytest.fixture
def chapter(tmp_path):
    path = tmp_path / "chapters/07-counting.md"
    path.parent.mkdir()
    path.write_text(CHAPTER)
    return path


def plain(text, values=(), site=""):
    notebook = v4.new_notebook(cells=[v4.new_markdown_cell(text)])
    page = Page("book/chapters/07-x", notebook, Values(values), Site(site))
    return page.plain_notebook().cells[0].source


def test_a_chapter_carries_its_values_captions_and_outputs(chapter):
    cells = run_page(chapter).plain_notebook().cells
    assert [cell.source for cell in cells if cell.cell_type == "markdown"] == [
        "# 7. Counting",
        "First 1.",
        "**Figure 7.1** Now 2.\n\n*Description:* A number.",
        "Half is 1.0.",
    ]
    assert cells[3].outputs[0].data["text/plain"] == "2"
    assert cells[3].metadata.jupyter.source_hidden


def test_an_appendix_without_cells_stays_prose_and_links_to_its_neighbours(tmp_path):
    source = tmp_path / "appendix/terms.md"
    source.parent.mkdir()
    source.write_text("[a](../chapters/01-a.md) [b](notation.md)\n\n```python\n1 / 0\n```\n")
    (cell,) = run_page(source).plain_notebook().cells
    assert cell.source.startswith("[a](01-a.ipynb) [b](appendix-notation.ipynb)")


def test_export_never_replaces_a_file(chapter, tmp_path):
    target = tmp_path / "mine.ipynb"
    target.write_text("my work")
    with pytest.raises(FileExistsError):
        export_page(chapter, target)
    assert target.read_text() == "my work"


def test_a_formula_in_a_box_stays_on_one_line():
    text = "```{admonition} Rule\n:class: key\n\n$$\na = b\n$$\n```"
    assert plain(text) == "> **Rule**\n>\n> $$ a = b $$"


@pytest.mark.parametrize("fence", ["````", ":::"])
def test_a_folded_proof_keeps_its_code(fence):
    code = "```python\n## x[0](a.md)\n```"
    text = plain(f"{fence}{{admonition}} Proof\n:class: dropdown\n{code}\n{fence}")
    assert text == "**Proof**\n\n" + folded("Click to open", f"{code}\n\n---")


def test_a_value_is_never_read_as_markup():
    assert plain("{eval}`p`", [("p", "<b>$1|")]) == r"\<b>\$1\|"


def test_a_value_that_was_never_computed_is_refused():
    with pytest.raises(NoValue, match="inside maths"):
        plain("$x = {eval}`x`$")


def test_links_to_other_hosts_are_left_alone():
    text = "[notes](https://example.org/notes.md)"
    assert plain(text, site="https://example.edu") == text


def test_pages_run_side_by_side_each_in_its_own_kernel(chapter, tmp_path):
    other = chapter.with_name("08-counting.md")
    other.write_text(CHAPTER.replace("n = 1;", "n = 5;"))
    sources = {tmp_path / "a.ipynb": chapter, tmp_path / "b.ipynb": other}
    assert set(export_pages(sources)) == set(sources)
    assert [nbformat.read(path, 4).cells[2].source for path in sources] == ["First 1.", "First 5."]
