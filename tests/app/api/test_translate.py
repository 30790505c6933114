import asyncio
import re
from pathlib import Path

import httpx
import pytest

EXAMPLES = sorted((Path(__file__).parents[3] / "examples" / "documents").iterdir())
HAN = re.compile("[\u4e00-\u9fff]")


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server, timeout=60) as client:
        yield client


def test_json_forms_and_queries_are_read_alike(client):
    fields = {"q": "I like music.", "source": "EN-us", "target": "ZH_cn"}
    ways = [
        {"json": fields},
        {"data": fields},
        {"params": fields},
        {"files": {k: (None, v) for k, v in fields.items()}},
    ]
    assert [client.post("/translate", **way).json() for way in ways] == [{"translatedText": "我喜欢音乐。"}] * 4


def test_a_list_gives_lists_with_each_text_s_own_language(client):
    reply = client.post("/translate", json={"q": ["I like music.", "我喜歡音樂。", ""], "alternatives": 2}).json()
    assert reply["translatedText"] == ["我喜欢音乐。", "I like music.", ""]
    assert [found["language"] for found in reply["detectedLanguage"]] == ["en", "zh-Hant", "en"]
    assert all(isinstance(found["confidence"], int) for found in reply["detectedLanguage"])
    assert [
        len({best, *others}) for best, others in zip(reply["translatedText"], reply["alternatives"], strict=True)
    ] == [3, 3, 1]


def test_details_align_words(client):
    reply = client.post("/translate", json={"q": "Tom has 3.5 million books. 😀 I like music.", "details": True}).json()
    first, second = reply["sentences"]
    assert (first["source"], first["sourceTokens"]) == (
        "Tom has 3.5 million books.",
        ["Tom", "has", "3.5 million", "books", "."],
    )
    assert "".join(first["targetTokens"]) == first["target"] and 0 < first["confidence"] <= 1
    row = second["attention"][next(n for n, word in enumerate(second["targetTokens"]) if "音乐" in word)]
    assert second["sourceTokens"][row.index(max(row))] == "music"


def test_a_glossary_term_never_becomes_markup(client):
    fields = {"q": "<p>I like <b>music</b>.</p>", "format": "html", "glossary": '{"music": "<script>"}'}
    assert re.fullmatch(
        "<p>我.*<b>&lt;script&gt;</b>。</p>", client.post("/translate", data=fields).json()["translatedText"]
    )


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{}", "q is missing"),
        (b'{"q": 5}', "q is wrong"),
        (b'{"q": "a", "beam_size": 17}', "beam_size"),
        (b'{"q": "a", "alternatives": 16}', "alternatives"),
        (b'{"q": "a", "format": "pdf"}', "format"),
        (b'{"q": "a", "target": "fr"}', "No model translates en to fr"),
        (b'{"q": "a", "glossary": {"a": ""}}', "empty term"),
        (b'{"q": "a", "glossary": "{"}', "glossary"),
        (b'{"q": "\\ud800"}', "not valid JSON"),
        (b'{"q": ', "not valid JSON"),
        (b"q=%FF", "not in UTF-8"),
    ],
)
def test_bad_input_gets_a_400_that_names_the_cause(client, body, cause):
    reply = client.post("/translate", content=body)
    assert reply.status_code == 400 and cause in reply.json()["error"]


def test_concurrent_callers_each_get_their_own_translation(server):
    async def main():
        async with httpx.AsyncClient(base_url=server, timeout=60) as client:
            return await asyncio.gather(
                *(client.post("/translate", json={"q": f"I have {n} books."}) for n in range(100, 160))
            )

    assert [re.findall(r"\d+", reply.text.split("detected")[0]) for reply in asyncio.run(main())] == [
        [str(n)] for n in range(100, 160)
    ]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_each_kind_of_document_is_translated(client, path):
    from app.formats.document import Bounds
    from app.formats.registry import read_file

    reply = client.post("/documents", files={"file": (path.name, path.read_bytes())})
    assert reply.status_code == 200 and reply.headers["content-disposition"].endswith(path.name)
    if path.suffix == ".po":
        assert "fuzzy" in reply.text
        return
    before, after = (
        str(read_file(path.name, content, None, Bounds()).segments) for content in (path.read_bytes(), reply.content)
    )
    assert bool(HAN.search(before)) != bool(HAN.search(after))


def test_a_file_s_name_stays_text_in_the_header(client):
    reply = client.post("/documents", files={"file": ("C:\\x\\报告 a;b.txt", b"Hello.")})
    assert reply.headers["content-disposition"] == "attachment; filename*=UTF-8''%E6%8A%A5%E5%91%8A%20a%3Bb.txt"


@pytest.mark.parametrize(("name", "cause"), [("a.pdf", "not a known kind"), ("a.docx", "damaged")])
def test_a_bad_document_gets_a_400(client, name, cause):
    reply = client.post("/documents", files={"file": (name, b"Hello")})
    assert reply.status_code == 400 and cause in reply.json()["error"]


def test_classify_gives_an_object_for_a_text_and_a_list_for_a_list(client):
    texts = ["😀 房间很干净，服务也好", "The food was awful."]
    found = client.post("/classify", json={"q": texts}).json()
    assert [each["label"] for each in found] == ["positive", "negative"]
    assert all(texts[0][word["start"] : word["end"]] == word["text"] for word in found[0]["evidence"])
    assert client.post("/classify", json={"q": texts[1]}).json()["label"] == "negative"
    assert client.post("/classify", json={"q": " "}).status_code == 400


def test_the_documented_examples_work_and_the_docs_load_nothing_from_elsewhere(client):
    bodies = {
        path: example
        for path, methods in client.get("/openapi.json").json()["paths"].items()
        if (example := methods.get("post", {}).get("requestBody", {}).get("content", {}).get("application/json"))
    }
    assert {
        path: client.post(path, json=body["schema"]["example"]).status_code for path, body in bodies.items()
    } == dict.fromkeys(["/translate", "/detect", "/classify", "/v2/translate"], 200)
    assert "https://" not in client.get("/docs").text


def test_health_and_metrics(client):
    client.post("/translate", json={"q": "Hello"})
    client.get("/a-private-path")
    metrics = client.get("/metrics").text
    assert client.get("/health").json() == {"status": "ok"}
    assert 'xinda_requests_total{route="/translate",status="200"}' in metrics and "private" not in metrics
    assert all(
        f"xinda_{name}" in metrics
        for name in ("request_seconds", "queue_sentences", "batch_sentences", "sentences_total")
    )


def test_a_multipart_field_in_another_encoding_is_refused_and_not_garbled(client):
    reply = client.post("/translate", files={"q": (None, "图书馆".encode("gbk"))})
    assert (reply.status_code, reply.json()) == (400, {"error": "The field q is not in UTF-8."})
