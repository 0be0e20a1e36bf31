"""What chat can do, through the requests that the page makes. The tests share one demo, so each has its own NDA."""

from io import BytesIO

import pytest
from PIL import Image

from pipeline.reading import MAX_BYTES
from schemas.document import File
from testkit.demo.running import Demo, text_of
from testkit.desk import ndas
from testkit.slack.serving import eventually


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Demo(tmp_path_factory.mktemp("demo")) as running:
        yield running


def click(demo, user, post, label):
    button = next(each for block in post["message"]["blocks"] for each in block["buttons"] if each["label"] == label)
    return demo.http.post("/api/clicks", json={"user": user, "post": post["id"], **button}).json()


def test_a_direct_nda_stays_out_of_the_channels(demo):
    demo.say("dana", "direct-dana", "", ndas.escalating("Umbrella"))

    assert "Sent to Legal" in text_of(demo.answer("direct-dana", "Umbrella")["message"])
    demo.answer("direct-lee", "Umbrella")
    assert "Umbrella" not in str(demo.posts("intake") + demo.posts("legal"))
    homes = {seat["user"]: text_of(seat["home"]) for seat in demo.content()["seats"]}
    assert [user for user, home in homes.items() if "Umbrella" in home] == ["dana", "lee"]


def test_a_typed_question_is_answered_in_its_thread(demo):
    demo.say("dana", "intake", "", ndas.for_review("Hooli"))
    verdict = demo.answer("intake", "Hooli")

    demo.say("dana", "intake", "any update?", thread=verdict["thread"])

    def later():
        thread = [post for post in demo.posts("intake") if post["thread"] == verdict["thread"] and post["message"]]
        return thread[1]

    assert "Legal" in text_of(eventually(later)["message"])


def test_the_desk_decides_who_may_do_what(demo):
    demo.say("dana", "intake", "", ndas.for_review("Vandelay"))
    card = demo.answer("legal", "Vandelay")

    demo.say("dana", "intake", "/nda pause")
    click(demo, "dana", card, "Approve as is")

    assert demo.answer("intake", "Only an approver can pause")["only_for"] == "dana"
    assert demo.answer("legal", "Only an approver can decide")["only_for"] == "dana"
    assert not demo.content()["paused"]
    assert demo.say("dana", "legal", "hello").json() == {"detail": "Dana is not in that conversation."}


def test_deleting_an_upload_takes_its_file_and_the_replies(demo):
    demo.say("dana", "intake", "", ndas.for_review("Wonka"))
    thread = demo.answer("intake", "Wonka")["thread"]
    file = next(post for post in demo.posts("intake") if post["id"] == thread)["files"][0]

    assert demo.http.delete(f"/api/messages/{thread}", params={"user": "lee"}).is_client_error
    demo.http.delete(f"/api/messages/{thread}", params={"user": "dana"})

    eventually(lambda: "Wonka" not in str(demo.posts("intake")))
    assert demo.http.get(f"/api/files/{file['id']}").status_code == 404


def test_a_bad_file_gets_the_desks_reason(demo):
    demo.say("dana", "intake", "", File("nothing.pdf", b""))

    assert "empty" in text_of(demo.answer("intake", "nothing.pdf")["message"])


def test_too_much_is_refused_with_the_limit(demo):
    large = demo.http.post("/api/files", params={"name": "large.pdf"}, content=bytes(MAX_BYTES + 1))

    assert "50 MB" in large.json()["detail"]
    assert "40,000 characters" in demo.say("dana", "intake", "word " * 9000).json()["detail"]


def test_a_file_is_never_served_as_a_page(demo):
    file = File('a"\r\nX: é.html', b"<html><body><p>Each party keeps it secret.</p><script>alert(1)</script>")
    path = f"/api/files/{demo.attach(file)}"

    download = demo.http.get(path)

    assert (download.content, download.headers["content-type"]) == (file.data, "application/octet-stream")
    assert download.headers["content-disposition"].startswith("attachment;")
    assert demo.http.get(f"{path}/preview").json()["runs"] == [{"text": "Each party keeps it secret.", "change": ""}]


def test_a_picture_is_shown_and_a_damaged_pdf_is_not(demo):
    saved = BytesIO()
    Image.new("RGB", (30, 20), "red").save(saved, "JPEG")
    photo, damaged = demo.attach(File("photo.jpg", saved.getvalue())), demo.attach(File("cut.pdf", b"%PDF-1.7\n1 0"))

    assert Image.open(BytesIO(demo.http.get(f"/api/files/{photo}/pages/0").content)).size == (30, 20)
    assert demo.http.get(f"/api/files/{damaged}/preview").status_code == 400


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
        {"Host": "other.example"},
    ],
)
def test_another_sites_requests_are_refused(demo, headers):
    pause = {"user": "lee", "conversation": "legal", "text": "/nda pause"}

    assert demo.http.get("/api/state", headers=headers).status_code in (400, 403)
    assert demo.http.post("/api/messages", json=pause, headers=headers).status_code in (400, 403)
    assert not demo.content()["paused"]


def test_a_link_from_another_site_opens_the_page_but_a_frame_does_not(demo):
    def status(destination):
        return demo.http.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}).status_code

    assert (status("document"), status("iframe")) == (200, 403)
