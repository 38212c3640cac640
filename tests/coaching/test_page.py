import pytest
from support import run

import ninefold


@pytest.fixture
def opened(page, examples, tmp_path):
    def open_page(technique):
        path = tmp_path / "steps.html"
        assert run("explain", examples[technique], "-o", path).returncode == 0
        page.goto(path.as_uri())
        explanation = ninefold.explain(examples[technique])
        number = next(
            n for n, step in enumerate(explanation.as_dict()["steps"], 1) if step["name"] == technique
        )
        return explanation, number

    return open_page


def heading(page):
    return page.locator("h2:visible").inner_text()


def test_keys_and_buttons_step_through_the_solution(page, opened):
    explanation, _ = opened("X-Wing")
    for key, expected in [
        ("ArrowLeft", "The puzzle"),
        ("ArrowRight", "1. "),
        ("ArrowRight", "2. "),
        ("End", "The solution"),
        ("ArrowRight", "The solution"),
        ("ArrowLeft", f"{len(explanation)}. "),
        ("Home", "The puzzle"),
    ]:
        page.keyboard.press(key)
        assert heading(page).startswith(expected)
    for key in "Tab", "Tab", "Tab", "Enter", "Space":
        page.keyboard.press(key)
    assert heading(page).startswith("2. ")
    page.get_by_role("button", name="Back").click()
    page.reload()
    assert heading(page).startswith("1. ")


def test_a_chain_is_drawn_with_its_arrows_and_eliminations(page, opened):
    explanation, number = opened("Skyscraper")
    page.select_option("select", index=number)
    assert heading(page) == f"{number}. Skyscraper"
    picture = page.locator("svg:visible")
    assert picture.locator("path[d*=C]").count() == 5
    assert picture.locator("[stroke-dasharray] path").count() == 3
    assert picture.locator("[stroke='#f0642d'] path").count() == len(explanation[number - 1].eliminations)


def test_each_of_several_chains_has_its_own_picture(page, opened):
    page.select_option("select", index=opened("Cell Forcing Chains")[1])
    first = page.locator("svg:visible").inner_html()
    page.get_by_role("button", name="Chain 2").click()
    assert page.locator("svg:visible").inner_html() != first


def test_every_step_fits_a_phone(page, opened):
    page.set_viewport_size({"width": 320, "height": 568})
    explanation, _ = opened("Dynamic Forcing Chains")
    widths = page.evaluate(
        """steps => Array.from({length: steps}, () => {
            document.getElementById("next").click();
            return document.documentElement.scrollWidth;
        })""",
        len(explanation) + 1,
    )
    assert set(widths) == {320} and heading(page) == "The solution"
    box = page.locator("svg:visible").bounding_box()
    assert box["width"] > 280 and box["y"] + box["height"] < 568
