"""Make links, chapter numbers and the welcome page's map follow a _toc.yml that is trimmed."""

from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref, toctree
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from theme import containers

from lecturelib.publishing.chapters import chapter_number

Numbers = dict[str, tuple[int, ...]]


class Unlink(SphinxPostTransform):
    """Makes a link to a left-out page plain text. One to a missing file still fails the build."""

    default_priority = 8  # MyST resolves links at 9

    def run(self, **kwargs: Any) -> None:
        for link in list(self.document.findall(pending_xref)):
            if link.get("refdomain") == "doc" and self.is_left_out(link["reftarget"]):
                link.parent.replace(link, link.children[0].children)

    def is_left_out(self, page: str) -> bool:
        return page not in self.env.found_docs and (self.env.srcdir / f"{page}.md").is_file()


def renumbered(numbers: Numbers, chapter: int) -> Numbers:
    return {anchor: number and (chapter, *number[1:]) for anchor, number in numbers.items()}


def renumber(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Number chapters as their files are, in headings, figures and menus."""
    for page, headings in env.toc_secnumbers.items():
        if chapter := chapter_number(page):
            headings.update(renumbered(headings, chapter))
            for figures in env.toc_fignumbers.get(page, {}).values():
                figures.update(renumbered(figures, chapter))
            for entry in env.tocs[page].findall(nodes.reference):
                entry["secnumber"] = headings.get(entry["anchorname"])
            env.titles[page]["secnumber"] = headings[""]
    return []


class DrawMap(SphinxPostTransform):
    """Fills the container `course-map` with the parts and chapters. Print has its contents."""

    default_priority = 199

    def run(self, **kwargs: Any) -> None:
        for box in containers(self.document, "course-map"):
            if self.app.builder.format != "html":
                box.parent.remove(box)
                continue
            for part in self.document.findall(toctree):
                if chapters := list(filter(chapter_number, part["includefiles"])):
                    title = nodes.rubric("", part["caption"] or "Chapters")
                    items = nodes.bullet_list("", *map(self.item, chapters))
                    box += nodes.container("", title, items)

    def item(self, page: str) -> nodes.list_item:
        address = self.app.builder.get_relative_uri(self.env.docname, page)
        link = nodes.reference("", self.env.titles[page].astext(), refuri=address, internal=True)
        number = nodes.inline("", f"{chapter_number(page)} ", classes=["section-number"])
        return nodes.list_item("", nodes.paragraph("", "", number, link))


def setup(app: Sphinx) -> None:
    app.add_post_transform(Unlink)
    app.connect("env-get-updated", renumber, priority=900)
    app.add_post_transform(DrawMap)
