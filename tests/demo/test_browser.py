"""The demo in a real browser. With `--screenshots FOLDER`, the main journey also saves the README's picture."""

import re
import shutil

import docx
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from testkit.demo.running import Demo
from testkit.desk import ndas

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}
# Large enough to show the verdict and the card whole.
PICTURE = {"width": 1600, "height": 1060}
PATIENCE_MS = 120_000
MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def demo(browser, tmp_path):
    with Demo(tmp_path) as running:
        yield running


@pytest.fixture
def page(browser, demo):
    """At the end the page must have had no error, and have asked nothing of any other address."""
    with browser.new_context(viewport=LAPTOP, device_scale_factor=1.5) as context:
        opened, errors, asked = context.new_page(), [], []
        opened.set_default_timeout(PATIENCE_MS)
        opened.on("pageerror", lambda error: errors.append(error))
        opened.on("console", lambda said: said.type == "error" and errors.append(said.text))
        opened.on("request", lambda request: asked.append(request.url))
        opened.goto(demo.address)
        yield opened
        assert errors == []
        assert [url for url in asked if not url.startswith(demo.address)] == []
        assert asked.count(demo.address) == 1


def button(within, name):
    return within.get_by_role("button", name=name)


def say(pane, text):
    pane.get_by_role("textbox").fill(text)
    pane.get_by_role("textbox").press("Enter")


def drop(target, name, file):
    carry = "([text, name]) => { const it = new DataTransfer(); it.items.add(new File([text], name)); return it; }"
    target.dispatch_event("drop", {"dataTransfer": target.page.evaluate_handle(carry, [file.data.decode(), name])})


def fits(page):
    """Whether nothing that is shown reaches past the side of the window."""
    shown = "[...document.querySelectorAll('button, p, blockquote, textarea')].filter(each => each.checkVisibility())"
    inside = "each => each.closest('.tabs') || each.getBoundingClientRect().right <= innerWidth"
    return page.evaluate(f"{shown}.every({inside})")


def test_from_the_first_upload_to_the_kill_switch(page, request):
    dana, lee, morgan, viewer = map(page.locator, ("#dana", "#lee", "#morgan", "#viewer"))
    dialog, steps_done = page.get_by_role("dialog"), page.locator("#steps-count")
    if folder := request.config.getoption("screenshots"):
        page.set_viewport_size(PICTURE)

    button(dana, "Risky NDA").click()
    expect(dana).to_contain_text("Sent to Legal")
    expect(dana).to_contain_text("England and Wales")
    expect(button(lee, "Approve as is")).to_be_in_viewport()
    expect(button(dana, "Approve as is")).to_have_count(0)
    notes = button(dana, re.compile(r"^Acme_NDA \(internal"))
    expect(notes).to_be_visible()
    expect(page.locator(".working")).to_have_count(0)
    if folder:
        page.mouse.move(0, 0)
        page.screenshot(path=folder / "demo.png")

    notes.click()
    first_page = viewer.get_by_role("img", name="Page 1").first
    expect(first_page).not_to_have_js_property("naturalWidth", 0)
    assert dana.bounding_box()["x"] + dana.bounding_box()["width"] <= viewer.bounding_box()["x"]
    page.keyboard.press("Escape")

    button(lee, "Request changes").click()
    dialog.get_by_role("textbox").first.fill("Fix the law and the term.")
    button(dialog, "Send").click()
    expect(dana).to_contain_text("Fix the law and the term.")
    with page.expect_download() as redline:
        dana.get_by_role("link", name=re.compile("Download .*redline", re.IGNORECASE)).click()
    assert "<w:ins " in docx.Document(str(redline.value.path())).element.xml
    button(dana, re.compile("^Acme_NDA_redline")).click()
    expect(viewer.locator("del", has_text="England and Wales")).to_have_count(1)
    expect(viewer.locator("ins", has_text="Delaware")).to_have_count(1)
    page.keyboard.press("Escape")

    button(dana, "Returned version").click()
    expect(lee).to_contain_text("NDA-1, version 2")
    button(lee, "Approve as is").click()
    expect(dana).to_contain_text("OK to sign")

    button(lee, "Morgan").click()
    expect(morgan).to_contain_text("For your signature")
    expect(button(morgan, "Acme_NDA_v2.docx")).to_be_visible()
    button(morgan, "Signed copy").click()
    expect(steps_done).to_have_text("5 of 7")

    button(page, "/nda audit NDA-1").click()
    page.keyboard.press("Enter")
    expect(lee).to_contain_text("@Lee requested changes")
    say(lee, "/nda pause just testing")
    expect(page.locator("#status")).to_have_text("Paused")
    expect(steps_done).to_have_text("7 of 7")

    button(dana, "Standard NDA").click()
    expect(lee).to_contain_text(re.compile("Not read.*paused"))
    expect(page.locator("#resume")).to_be_visible()
    say(lee, "/nda resume")
    expect(dana).to_contain_text("Looks standard")
    expect(page.locator("#resume")).to_be_hidden()
    assert fits(page)


def test_on_a_phone_and_from_the_keyboard_a_files_words_stay_text(page):
    page.set_viewport_size(PHONE)
    dana, lee, dialog = page.locator("#dana"), page.locator("#lee"), page.get_by_role("dialog")
    file = ndas.nda("Acme", [ndas.NON_SOLICIT.replace("other party.", f"other party {MARKUP}.")], [ndas.ENGLISH_LAW])

    def press(target):
        """Tabs to it, as far as twice round the page."""
        expect(target).to_be_visible()
        for _ in range(80):
            if target.evaluate("each => each === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError("The keyboard can't reach it.")

    with page.expect_file_chooser() as chooser:
        press(button(dana, "Attach a file"))
    chooser.value.set_files({"name": f"{MARKUP[:12]}>.txt", "mimeType": "text/plain", "buffer": file.data})
    expect(dana.get_by_role("textbox")).to_be_focused()
    page.keyboard.type(MARKUP)
    page.keyboard.press("Enter")
    expect(dana.locator("blockquote", has_text=MARKUP).first).to_be_visible()
    expect(lee).to_be_hidden()
    assert fits(page)

    press(button(page.locator("#switcher"), "Lee"))
    press(button(lee, "Approve as is"))
    expect(dialog).to_contain_text("Approve it despite")
    page.keyboard.press("Escape")
    press(button(lee, "Reject"))
    expect(dialog.get_by_role("textbox")).to_be_focused()
    assert fits(page)
    page.keyboard.type("Not on these terms.")
    press(button(dialog, "Reject"))
    expect(button(lee, "Reopen")).to_be_visible()

    press(button(page.locator("#switcher"), "Dana"))
    expect(dana).to_contain_text("Not on these terms.")
    expect(page.locator("img[src=x]")).to_have_count(0)
    assert page.title() == "firstread demo"


def test_a_dropped_file_shows_progress_and_is_decided_from_the_queue(page, demo):
    dana, lee, dialog = page.locator("#dana"), page.locator("#lee"), page.get_by_role("dialog")
    expect(dana).to_be_visible()
    # With its reader held still, any file is a slow one.
    (reader,) = psutil.Process(demo.process.pid).children()
    reader.suspend()

    drop(dana, "Globex.txt", ndas.for_review())
    page.keyboard.press("Enter")
    expect(dana.locator(".working")).to_contain_text(re.compile(r"Opening the file · \d+ s"))
    reader.resume()

    button(dana, "Add purpose or deadline").click()
    dialog.get_by_label("What is the deal for?").fill("A pilot")
    button(dialog, "Save").click()
    expect(lee).to_contain_text("Purpose: A pilot")
    button(lee, "Queue").click()
    button(lee, "Approve as is").click()
    expect(lee).to_contain_text("Waiting for Legal: 0")
    expect(dana).to_contain_text("OK to sign")
    expect(page.locator(".working")).to_have_count(0)


def test_nothing_that_a_newcomer_tries_is_met_with_silence(page):
    dana, lee = page.locator("#dana"), page.locator("#lee")
    expect(dana).to_be_visible()

    page.keyboard.press("Tab")
    expect(button(page, "Type as Dana")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.type("hello")
    page.keyboard.press("Enter")
    expect(dana.get_by_text("mention @firstread")).to_be_visible()

    drop(lee, "Globex.txt", ndas.for_review())
    page.keyboard.press("Enter")
    expect(lee.get_by_text("reads no NDA here")).to_be_visible()

    drop(page.locator("#guide"), "Missed the pane.txt", ndas.for_review())
    expect(button(dana, "Remove Missed the pane.txt")).to_be_visible()
