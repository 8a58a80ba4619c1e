"""A live server, through HTTP and through Chromium."""

import json
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from conftest import COMMAND, run, serving
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

TEXT = "👩‍🚒🚒 Mary ran to the <b>shed</b> and cut the rope with a knife. Our spirits rose."
LONG = {"text": "The van drove to the depot with a crate. " * 20_000}
TOKEN = "a-long-secret"


@pytest.fixture(scope="module")
def server():
    with serving("serve") as server:
        yield server


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        yield client


def test_each_endpoint_answers_in_kind_as_the_library_does(client, reader, all_frames, grounder):
    order, blank, scene = "Bring me a drink.", "Cut it with a [MASK].", ["cup", "knife"]
    cases = [
        ("read", {"text": TEXT, "id": "007"}, reader.read(TEXT, id="007")),
        ("read?frames=all", {"text": TEXT}, all_frames.read(TEXT)),
        ("ground", {"instruction": order, "objects": scene}, grounder.ground(order, scene)),
        ("functions", {"object": "saw"}, grounder.functions("saw")),
        ("cloze", {"text": blank, "choices": scene}, grounder.cloze(blank, scene)),
    ]
    for path, record, result in cases:
        assert client.post(f"/v1/{path}", json=record).json() == result.to_dict()
        good, bad = client.post(f"/v1/{path}", json=[record, {"id": 2}]).json()
        assert (good, bad["id"], "has no" in bad["error"]) == (result.to_dict(), 2, True)
    assert client.post("/v1/read", json=[]).json() == []


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "Not valid JSON"),
        (b"\x00\x81\xff", 400, "not text"),
        (b"[" * 200 + b"]" * 200, 400, "nested too deeply"),
        (b"[" * 200_000, 400, "nested too deeply"),
        (b"9" * 10_000, 400, "too long"),
        (b" " * 10_000_001, 413, "10,000,000 bytes"),
        (json.dumps(["go"] * 1001).encode(), 413, "1,000 records"),
        (b'{"text": 5}', 422, "must be a string"),
        (b'{"text": "go", "id": NaN}', 422, "finite number"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_gets_a_4xx_with_its_cause(client, body, status, cause):
    for content in (body, iter([body])):
        response = client.post("/v1/read", content=content)
        assert (response.status_code, cause in response.json()["error"]) == (status, True)


ANY_TEXT = st.text(st.characters() | st.sampled_from("\ud800\udfff\0"), max_size=12)
FIELDS = "text instruction object objects choices detections triggers id label start end box score"
VALUES = st.recursive(
    ANY_TEXT | st.none() | st.integers() | st.floats() | ANY_TEXT.map("get a [MASK] {}".format),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS.split()), inner)
    ),
    max_leaves=8,
)


@pytest.mark.parametrize("path", ["read", "ground", "functions", "cloze"])
@given(
    text=ANY_TEXT, label=ANY_TEXT, other=st.dictionaries(st.sampled_from(FIELDS.split()), VALUES)
)
def test_no_record_gives_a_500(server, path, text, label, other):
    record = dict.fromkeys(["text", "instruction", "object", "id"], f"get the{text} [MASK]")
    record |= {"choices": [f"saw{label}"]} | (
        {"objects": [f"saw{label}"]} if path != "read" else {}
    )
    response = server.client.post(f"/v1/{path}", content=json.dumps([record, record | other]))
    assert response.status_code == 200
    assert response.json()[0]["id"] == json.loads(json.dumps(record["id"]))
    assert "error" not in response.json()[0]


def test_requests_that_share_a_pass_each_get_their_own_answer(client, reader, all_frames):
    def ask(number):
        text, frames = f"Van {number} drove off to buy milk.", ("motion", "all")[number % 2]
        triggers = [{"start": 90, "end": 99}] if number % 7 == 0 else None
        response = client.post(
            f"/v1/read?frames={frames}", json={"id": number, "text": text, "triggers": triggers}
        )
        if triggers:
            return (response.status_code, response.json()["id"]) == (422, number)
        return response.json() == (reader, all_frames)[number % 2].read(text, id=number).to_dict()

    with ThreadPoolExecutor(32) as pool:
        assert all(pool.map(ask, range(96)))


def test_schemathesis_finds_no_fault(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    call = [COMMAND.with_name("schemathesis"), "run", f"{server.url}openapi.json", "--seed", "1"]
    call += ["--checks", checks, "--max-examples", "15", "--phases", "examples,fuzzing"]
    done = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "Tested: 5" in done.stdout) == (0, True), done.stdout


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "localhost.evil.example:80"},
        {"Host": "192.0.2.1"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    assert client.post("/v1/read", json="go", headers=headers).status_code == 403
    assert client.get("/", headers=headers).status_code == 403


def test_another_address_or_a_taken_port_is_refused_with_the_fix():
    done = run("serve", "--host", "0.0.0.0")
    assert (done.returncode, "needs a token" in done.stderr) == (2, True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--port", str(taken.getsockname()[1]))
    assert (done.returncode, "Choose another --host or --port" in done.stderr) == (2, True)


def test_a_token_guards_every_answer_and_no_text_is_logged(page):
    with serving("serve", "--token", TOKEN, "--allow-host", "robot.example") as server:
        post = server.client.post
        for wrong in ({}, {"Authorization": "Bearer guess"}, {"Authorization": b"Bearer \xe9"}):
            assert post("/v1/read", json="go", headers=wrong).status_code == 401
        right = {"Authorization": f"Bearer {TOKEN}", "Host": "robot.example"}
        assert post("/v1/read?private=1", json="private", headers=right).status_code == 200
        assert post("/v1/read", content="private", headers=right).status_code == 400
        assert server.client.get("/health").status_code == 200
        page.on("dialog", lambda dialog: dialog.accept(TOKEN))
        page.goto(server.url)
        expect(page.locator("#grounding .match").first).to_have_text("crowbar")
    assert server.log == ""


def test_long_work_holds_up_nothing_and_overload_is_refused(server, client):
    def send(connection):
        body = json.dumps(LONG).encode()
        head = b"POST /v1/read HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
        connection.sendall(head % len(body) + body)
        return connection.recv(4096)

    address = (client.base_url.host, client.base_url.port)
    connections = [socket.create_connection(address) for _ in range(5)]
    answered = threading.Event()
    with ThreadPoolExecutor(5) as pool:
        waiting = [pool.submit(send, each) for each in connections]
        for each in waiting:
            each.add_done_callback(lambda _: answered.set())
        answered.wait()
        assert client.get("/health").status_code == 200
        assert client.post("/v1/functions", json="saw").status_code == 200
        assert client.post("/v1/read", json=["We left."] * 300).status_code == 200
        (refusal,) = [each.result() for each in waiting if each.done()]
        assert refusal.startswith(b"HTTP/1.1 503")
        for each in connections:
            each.shutdown(socket.SHUT_RDWR)
            each.close()
    # The work of clients that left is dropped, so this waits behind none of it.
    while (response := client.post("/v1/read", json=" " * 200_000, timeout=20)).status_code == 503:
        pass
    assert response.status_code == 200


def test_the_page_works_by_keyboard_and_marks_spans_after_emoji(server, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(server.url)
    page.get_by_label("Text", exact=True).fill(TEXT)
    page.keyboard.press("Control+Enter")
    first = page.locator("#reading .sentence").first
    expect(first).to_have_text(TEXT.partition(" Our")[0])
    expect(first.locator(".trigger")).to_have_text("ran")
    expect(first.locator(".object").last).to_have_text("knife")
    expect(page.locator("#reading .sentence .figurative")).to_have_text("rose")
    expect(page.locator("#reading")).to_contain_text("implied action Cutting")
    assert page.locator("#reading b").count() == 0

    page.get_by_label("Scene").fill('[{"name": "flashlight", "confidence": 0.9, "track_id": 4}]')
    page.get_by_label("Instruction").fill("It's too dark in here.")
    page.keyboard.press("Enter")
    expect(page.locator("#grounding .match")).to_have_text(["flashlight #4"])
    expect(page.locator("#grounding")).to_contain_text("ARG0 of illuminate.01")
    assert all(url.startswith(server.url) for url in asked)


def test_the_page_fits_a_phone_and_shows_errors(server, page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(server.url)
    expect(page.locator("#reading .trigger").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.get_by_label("Scene").fill("mop, 42")
    page.get_by_role("button", name="Ground").click()
    expect(page.get_by_role("alert")).to_contain_text("has no word")
