"""The decks as a class sees them, on a projector of 1280 × 720, where 18 pt is 24 px."""

import re
from pathlib import Path

import pytest
import yaml
from bs4 import BeautifulSoup
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
SETTINGS = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
DECKS = SETTINGS["sphinx"]["config"]["slide_decks"]

SMALL_TEXT = """() => [...document.querySelectorAll('h3, .content :is(p, li, td, .math, .plot)')]
    .filter(text => parseFloat(getComputedStyle(text).fontSize) < 24)
    .map(text => text.closest('.slide').querySelector('h2, h3').textContent)"""
# A picture has 200 pixels to the inch, and its labels are set in 11 pt.
FIGURES = """() => [...document.querySelectorAll('figure')].map(figure => {
    const image = figure.querySelector('img'), live = figure.querySelector('.plot');
    const box = (live ?? image).getBoundingClientRect();
    const rows = image.naturalHeight / (figure.closest('.top, .bottom') ? 2 : 1);
    const scale = Math.min(box.width / image.naturalWidth, box.height / rows);
    const width = live ? box.width : scale * image.naturalWidth;
    const height = live ? box.height : scale * rows;
    return {
        title: figure.closest('.slide').querySelector('h3').textContent,
        share: Math.max(width / innerWidth, height / innerHeight),
        points: live ? 18 : 11 * scale * 200 / 96,
    };
})"""


def present(tab, site_url, deck):
    tab.set_viewport_size({"width": 1280, "height": 720})
    tab.goto(f"{site_url}book/slides/{deck}.html")
    tab.locator(".content[style]").first.wait_for()


def place(tab):
    return tab.evaluate("scrollY / innerHeight")


@pytest.mark.parametrize("deck", DECKS)
def test_the_back_row_can_read_every_slide(tab, site_url, deck):
    present(tab, site_url, deck)
    assert tab.evaluate(SMALL_TEXT) == []
    figures = tab.evaluate(FIGURES)
    assert figures
    assert [each for each in figures if each["share"] < 0.75 or each["points"] < 16] == []
    assert tab.locator("h3", has_text="For the class").count() >= len(DECKS[deck])
    assert tab.faults == []


@pytest.mark.parametrize("deck", DECKS)
def test_a_formula_leaves_its_sentences_punctuation_behind(site, deck):
    page = BeautifulSoup((site / f"book/slides/{deck}.html").read_bytes(), "html.parser")
    formulas = [each.get_text() for each in page.select(".content > div.math")]
    endings = [re.sub(r"\\end\{\w+\}|\\\]|[\s}]", "", each)[-1] for each in formulas]
    assert not {",", "."} & set(endings)


def test_the_keys_turn_the_slides_both_ways(tab, site_url):
    present(tab, site_url, "week1")
    presses = {"ArrowRight": 1, "Space": 2, "PageDown": 3, "Shift+Space": 2, "ArrowLeft": 1}
    for key, expected in presses.items():
        tab.keyboard.press(key)
        assert place(tab) == expected, key
    tab.evaluate("scrollTo(0, 4 * innerHeight)")  # as a mouse does
    tab.keyboard.press("Tab")
    assert place(tab) == 4


def test_a_figure_is_live_and_its_caption_is_a_note(tab, site_url):
    present(tab, site_url, "week1")
    slide = tab.locator(".slide:has(.explorable)").first
    slide.evaluate("slide => slide.scrollIntoView()")
    here, before = place(tab), slide.locator(".readouts").inner_text()
    tab.keyboard.press("Tab")
    tab.keyboard.press("ArrowLeft")
    assert slide.locator(".readouts").inner_text() != before
    assert place(tab) == here

    caption = "A miss twice as long"
    assert caption not in slide.inner_text()
    with tab.expect_popup() as opened:
        tab.keyboard.press("n")
    expect(opened.value.locator("body")).to_contain_text(caption)
    tab.keyboard.press("PageDown")  # a remote control works while the slider has the focus
    assert place(tab) == here + 1
    expect(opened.value.locator("body")).not_to_contain_text(caption)
