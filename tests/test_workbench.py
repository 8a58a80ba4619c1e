"""The workbench in Chromium, on a live server."""

import threading
from contextlib import suppress

import httpx
import pytest
from conftest import serving
from corpora import NEWS, SPORT, accepted, answer, answers, corpus, documents, figures, find
from playwright.sync_api import expect

from wherewithal.corpus import database
from wherewithal.corpus.model import Answer

RAN = (NEWS, "ran", "Self_motion")


@pytest.fixture
def server(path):
    with serving("corpus", "annotate", path) as server:
        yield server


class Annotator:
    def __init__(self, page, url, name):
        self.page, self.url = page, url
        page.goto(url)
        page.get_by_label("Your name").fill(name)
        self.press("Enter")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def wait(self):
        # A change of address starts its own work a moment later.
        self.page.evaluate("new Promise((done) => setTimeout(done, 20))")
        expect(self.page.locator("#screen")).to_have_attribute("aria-busy", "false")

    def open(self, domain, queue):
        self.page.locator("#corpus").click()
        card = self.page.locator("section", has=self.page.get_by_role("heading", name=domain))
        self.wait()
        for summary in card.locator("summary").all():
            summary.click()
        card.locator(f"a[href*='{queue}&'], a[href*='={queue}']").first.click()
        self.wait()

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_have_text(text)


def test_two_annotators_go_from_suggestions_to_gold(server, path, page):
    ann = Annotator(page, server.url, "Ann")
    ann.open("news", "Self_motion")
    ann.sees(".item .target.suggested", "ran")
    expect(page.locator(".item .words")).to_contain_text("🚒 Mary ran to the <b>shed</b>")
    expect(page.locator(".guide")).to_contain_text("propels itself")
    # Mark "to the" as Goal, over whatever was there, and then "Mary" as Manner, then Self_mover.
    ann.press("ArrowRight", *["Shift+ArrowRight"] * 12, "Delete")
    page.locator(".item .word", has_text="to").first.click()
    ann.press("Shift+ArrowRight", "g", "ArrowUp", "ArrowUp", "m", "ArrowDown", "s", "Enter")
    ann.sees("#saved", "Saved")
    marked = accepted(NEWS, Self_mover="Mary", Goal="to the")
    assert answers(path, "Ann") == {RAN[1:]: marked}

    ann.open("news", "Arriving")
    ann.sees(".item .target.potential", "got")
    ann.press("Enter", "z")
    ann.sees(".item .target.potential", "got")
    ann.press("x")
    assert answers(path, "Ann")["got", "Arriving"] == Answer("rejected")
    ann.open("news", "Departing")
    ann.press("Enter")
    ann.open("news", "figurative")
    ann.press("Enter", "f")
    assert [each.figurative for each in answers(path, "Ann").values()] == [False, None, True]
    ann.open("news", "objects")
    expect(page.locator(".guide")).to_contain_text("Prototypical function: Cutting")
    ann.press("a", "y")

    bob = Annotator(page.context.new_page(), server.url, "Bob")
    bob.press("h")
    bob.open("news", "Self_motion")
    bob.sees(".item .state", "to do")
    assert bob.page.locator(".span, .side").count() == 0
    bob.press("ArrowLeft", "s", "Enter")
    bob.open("news", "Arriving")
    bob.press("x")
    bob.open("news", "objects")
    bob.press("n")
    (pair,) = figures("agreement", path)["pairs"]
    assert (pair["frames"]["kappa"], pair["use"]["observed"]) == (1, 0)
    assert pair["roles"]["agreement"] == pytest.approx(2 / 3)

    ann.press("Escape", "a")
    ann.sees(".side h2", ["Ann", "Bob"])
    ann.press("1", "2")
    ann.sees("#screen h2", "Nothing is in dispute.")
    gold = answers(path, "gold")
    assert (gold[RAN[1:]].roles, gold["knife", "knife"].verdict) == (marked.roles, "none")
    ann.press("Escape", "s")
    expect(page.locator("#screen")).to_contain_text("Ann and Bob")


def test_a_finding_opens_in_the_page_and_is_mended_there(server, path, page):
    answer(path, "Ann", (*RAN, accepted(NEWS)), (NEWS, "ran", "Fluidic_motion", accepted(NEWS)))
    port = str(httpx.URL(server.url).port)
    (finding,) = corpus("check", path, "--json", "--port", port, status=1).records
    page.goto(finding["url"])
    page.get_by_role("button", name="Work as Ann").click()
    expect(page.locator(".item.accepted .siblings")).to_contain_text("You accepted this word as")
    page.keyboard.press("x")
    expect(page.locator(".item .target.rejected")).to_have_text("ran")
    assert corpus("check", path).stdout == ""


def test_a_missed_frame_can_be_added_and_is_asked_of_no_one_else(server, path, page):
    ann = Annotator(page, server.url, "Ann")
    ann.open("sport", "Removing")
    page.locator(".item .word", has_text="cut").click()
    ann.press("=")
    page.keyboard.type("cutting")
    ann.press("Enter")
    ann.sees(".item h2", "Cutting")
    ann.press("Enter")
    ann.sees(".item h2", "Removing")
    assert "Agent" in {role.name for role in answers(path, "Ann")["cut", "Cutting"].roles}
    assert "Cutting" not in server.client.post("/api/overview", json={"layer": "Bob"}).text


def test_potential_frames_are_rejected_in_bulk_and_that_is_undone_at_once(
    server, path, page, tmp_path
):
    (tmp_path / "a.txt").write_text("She got a cold. He got tired. They got angry.")
    corpus("add", path, "--file", tmp_path / "a.txt", "--domain", "news")
    corpus("suggest", path)
    ann = Annotator(page, server.url, "Ann")
    ann.open("news", "Arriving")
    ann.press(";")
    ann.sees(".line strong", ["got"] * 4)
    ann.press("c", "Enter")
    expect(page.locator(".item .words")).to_contain_text("tired")
    assert figures("stats", path)["domains"][0]["reviewed"]["negative"] == 3
    ann.press("z")
    ann.sees(".line strong", ["got"] * 4)
    assert answers(path, "Ann") == {}


def test_unsaved_edits_are_undone_first_and_never_dropped_unasked(server, path, page):
    ann = Annotator(page, server.url, "Ann")
    ann.open("news", "Arriving")
    ann.press("x")
    ann.open("news", "Self_motion")
    ann.press("ArrowLeft", "m", "ArrowDown", "p")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.locator("#corpus").click()
    ann.wait()
    ann.press("z")
    expect(page.locator(".span").first).to_have_attribute("data-label", "Manner")
    ann.press("z")
    expect(page.locator(".span").first).to_have_attribute("data-label", "Self_mover")
    assert answers(path, "Ann") == {("got", "Arriving"): Answer("rejected")}


def test_commands_can_run_beside_the_server(server, path, tmp_path):
    def save(layer):
        sent = {"layer": layer, "item": id, "answer": {"verdict": "rejected"}}
        assert server.client.post("/api/save", json=sent).status_code == 200

    with database.opened(path) as db:
        id = find(db, *RAN)
    assert server.client.post("/api/overview", json={"layer": "a"}).status_code == 200
    save("a")
    corpus("stats", path)
    assert path.with_name(f"{path.name}-wal").exists()
    save("b")
    (tmp_path / "more.txt").write_text("\n".join(f"Van {n} left." for n in range(30)))
    corpus("add", path, "--file", tmp_path / "more.txt", "--lines")
    save("c")
    server.process.terminate()
    server.process.wait()
    with database.opened(path) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert list(figures("stats", path)["progress"]["layers"]) == ["a", "b", "c"]


def test_two_tabs_get_a_conflict_and_a_lost_server_is_shown(server, path, page):
    tabs = [Annotator(each, server.url, "Ann") for each in (page, page.context.new_page())]
    for tab in tabs:
        tab.open("news", "Self_motion")
    tabs[0].press("x")
    tabs[1].press("Enter")
    expect(tabs[1].page.get_by_role("alert")).to_contain_text("changed elsewhere")
    tabs[1].sees(".item .target.rejected", "ran")
    server.process.kill()
    server.process.wait()
    tabs[1].press("Enter")
    tabs[1].sees("#saved", "Not saved")
    expect(tabs[1].page.get_by_role("alert")).to_contain_text("cannot be reached")
    assert answers(path, "Ann") == {RAN[1:]: Answer("rejected")}


def test_killing_the_server_mid_write_loses_no_confirmed_edit(server, path):
    with database.opened(path) as db:
        id = find(db, *RAN)
    confirmed = []
    with suppress(httpx.TransportError):
        while True:
            sent = {"layer": f"a{len(confirmed)}", "item": id, "answer": {"verdict": "rejected"}}
            if len(confirmed) == 30:
                threading.Timer(0.01, server.process.kill).start()
            assert server.client.post("/api/save", json=sent).status_code == 200
            confirmed.append(sent["layer"])
    (item,) = [item for item in documents(path)[0].items if item.answers]
    assert set(item.answers) >= set(confirmed) and len(confirmed) >= 30


def test_the_least_certain_can_come_first_and_answered_items_are_passed_over(server, path):
    def walk(**fields):
        ask, found = {"layer": "Ann", "domain": "sport", "queue": "objects"} | fields, []
        while view := server.client.post("/api/next", json=ask).json()["view"]:
            found.append(view)
            ask["after"] = view["id"]
        return found

    with database.opened(path) as db:
        db.execute(
            "UPDATE items SET confidence = 0.5 + 0.4 * (label = 'ball') WHERE queue = 'objects'"
        )
    in_order, by_doubt = walk(), walk(by_doubt=True)
    assert [each["start"] for each in in_order] == sorted(each["start"] for each in by_doubt)
    assert by_doubt == sorted(in_order, key=lambda each: each["confidence"]) != in_order
    first = (SPORT, SPORT[in_order[0]["start"] :], in_order[0]["label"])
    answer(path, "Ann", (*first, Answer("wrong")))
    assert walk() == in_order[1:]
    answer(path, "Ann", (*first, None))
    assert len(walk()) == len(in_order)


def test_the_server_keeps_layers_apart_and_has_the_services_guard(path):
    answer(path, "Bob", (*RAN, accepted(NEWS, Path="to the")))
    with serving("corpus", "annotate", path, "--annotator", "Ann", "--hide-suggestions") as server:
        post, ask = server.client.post, {"layer": "Ann", "domain": "news", "queue": "Self_motion"}
        view = post("/api/next", json=ask).json()["view"]
        assert [view[key] for key in ("answer", "suggestion", "confidence", "others")] == [
            None
        ] * 3 + [{}]
        for layer in ("Bob", "gold"):
            assert post("/api/item", json={"layer": layer, "item": view["id"]}).status_code == 403
        assert (
            post("/api/next", json=ask, headers={"Origin": "http://evil.example"}).status_code
            == 403
        )
        names = "start overview next concordance progress item document save add check stats _db"
        for name in names.split():
            for odd in (
                "[]",
                '{"item": -1}',
                '{"layer": "Ann", "domain": "\\ud800", "queue": "x", "item": 999}',
                '{"layer": "Ann", "item": 1, "frame": "\\ud800", "span": [0, 1]}',
            ):
                assert post(f"/api/{name}", content=odd).status_code < 500
