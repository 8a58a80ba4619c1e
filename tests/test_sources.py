"""Files as people save them give the same records as clean ones."""

import csv
import datetime
import gzip
import io
import json
import zipfile

import openpyxl
import pyarrow.parquet
import pytest
from conftest import run
from hypothesis import assume, given
from hypothesis import strategies as st

from wherewithal import Failure, InputError
from wherewithal.errors import ColumnError
from wherewithal.formats import sources
from wherewithal.formats.sources import Layout

HEADER = ["ID", "Site", "Narrative"]
ROWS = [
    ["007", "NA", 'Zoë said "go", then ran to the café; we stayed.'],
    ["NA", "Dock 2", "The van left the yard.\nIt didn’t stop at the gate."],
    ["1e5", "", "NA"],
]
EXPECTED = [{"id": id, "text": text} for id, _, text in ROWS]
ARTICLE = "The ferry sailed from Oban at dawn, and the passengers carried their bags on board."
PAGE = f"""<!doctype html><html><head><title>News</title><script>run("away")</script></head><body>
<nav><a href="/">Go home</a> <a href="/shop">Visit the shop</a></nav>
<article><h1>Ferry sails</h1><p>{ARTICLE}</p><p>Zoë drove to the café &amp; waited.</p></article>
<div id="comments"><div class="comment"><p>I flew there last year, it was dull.</p></div></div>
<footer>Jump to top</footer></body></html>"""


def delimited(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return stream.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def parquet(records):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), stream := io.BytesIO())
    return stream.getvalue()


@pytest.fixture
def items(tmp_path):
    def read(name, content, **layout):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return [entry.item for entry in sources.entries(tmp_path / name, Layout(**layout))]

    return read


TABLE = [HEADER, *ROWS]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
SAVED = {
    "clean.csv": delimited(TABLE),
    "semicolons.CSV": delimited(TABLE, delimiter=";"),
    "tabs.csv": delimited(TABLE, delimiter="\t"),
    "tabs.tsv": delimited(TABLE, delimiter="\t"),
    "stated.csv": "sep=|\n" + delimited(TABLE, delimiter="|"),
    "quoted.csv": delimited(TABLE, quoting=csv.QUOTE_ALL),
    "spaced.csv": delimited(TABLE, quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "crlf.csv": delimited(TABLE).replace("\n", "\r\n"),
    "mark.csv": delimited(TABLE).encode("utf-8-sig"),
    "wide.csv": delimited(TABLE).encode("utf-16"),
    "windows.csv": delimited(TABLE).encode("cp1252"),
    "gaps.csv": delimited([[], HEADER, ["", "", ""], ROWS[0], [], *ROWS[1:], [" "], []]),
    "title.csv": delimited([["Incidents, north; 2024"], ["Exported", "2024-05-01"], [], *TABLE]),
    "padded.csv": delimited([["Incidents", "", "", ""], *([*row, ""] for row in TABLE)]),
    "indexed.csv": delimited([["", *HEADER], *([n, *row] for n, row in enumerate(ROWS))]),
    "book.xlsx": workbook(Sheet=TABLE),
    "title.XLSX": workbook(About=[["Version", 2]], Data=[["Incidents"], [], *TABLE, []]),
    "list.json": json.dumps(RECORDS, indent=2),
    "windows.json": json.dumps(RECORDS, ensure_ascii=False).encode("cp1252"),
    "wide.json": json.dumps(RECORDS, ensure_ascii=False).encode("utf-16"),
    "wrapped.json": json.dumps({"meta": {"rows": [1]}, "data": RECORDS, "tags": ["a"]}),
    "lines.json": "\n".join(map(json.dumps, RECORDS)),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "table.parquet": parquet(RECORDS),
}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("named", [{}, {"column": "NARRATIVE", "id_column": "id"}])
@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_records(items, name, named, packed):
    content = SAVED[name].encode() if isinstance(SAVED[name], str) else SAVED[name]
    found = items(f"{name}.gz", gzip.compress(content), **named) if packed else None
    found = found or items(name, content, **named)
    assert [{key: each[key] for key in ("id", "text")} for each in found] == EXPECTED


CELLS = st.text(st.sampled_from('ab é,;|\t"\n='), max_size=12)


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_any_cells_come_back_as_they_were_written(tmp_path_factory, rows, separator):
    # A line that has as many tabs as a row is taken for one, even inside quotes.
    assume(separator != "\t" or all("".join(row).count("\t") < 2 for row in rows))
    path = tmp_path_factory.mktemp("cells") / "table.csv"
    table = [["id", "note", "text"], *([f"r{n}", *row] for n, row in enumerate(rows))]
    path.write_text(delimited(table, delimiter=separator), "utf-8")
    found = list(sources.entries(path, Layout(keep=("note",))))
    assert [(each.kept["note"], each.item["text"]) for each in found] == rows


@given(st.binary(max_size=60) | CELLS.map(str.encode), st.sampled_from(list(SAVED)), st.data())
def test_a_damaged_file_gives_records_or_a_clear_error(tmp_path_factory, noise, name, data):
    content = SAVED[name].encode() if isinstance(SAVED[name], str) else SAVED[name]
    cut = data.draw(st.integers(0, len(content)))
    path = tmp_path_factory.mktemp("damaged") / name
    path.write_bytes(content[:cut] + noise + content[cut + len(noise) :])
    try:
        assert all(each.where.startswith(str(path)) for each in sources.entries(path))
    except InputError as error:
        assert str(path) in str(error)


@pytest.mark.parametrize(
    "content",
    [
        "Ref,Channel,Message\nA1,Text,Running late\nA2,ID,The van drove to Leeds.",
        "Ref,Channel,Words\n\nA1,Call,Running late\nA2,Text,The van drove to Leeds.",
        "Ref,Narrative,,\nA,Running late,ok,x\nB,The van drove to Leeds.,ok,x",
        "Exported by,J Smith,,\nRef,Narrative,a,b\nA,Running late,,\nB,The van drove to Leeds.,,",
        "Owner,Depot\n\nRef,Words\nA,Running late\nB,The van drove to Leeds.",
        "Reports\nRef,Words\nA,Running late\nB,The van drove to Leeds.",
        "Depot log\nNarrative\nRunning late\nThe van drove to Leeds.",
        "ID,Please say what happened in your own words.\n1,Running late\n2,The van drove to Leeds.",
        "Order,2023,Words\nR-1,5,Running late\nR-2,6,The van drove to Leeds.",
    ],
)
def test_the_header_is_told_from_titles_and_from_records(items, content):
    found = [each["text"] for each in items("a.csv", content)]
    assert found == ["Running late", "The van drove to Leeds."]


@pytest.mark.parametrize("row", ['1,"He ran, and fell.\nHe left." ,a', '1,"Say "go", then run.",a'])
def test_no_part_of_a_badly_quoted_row_passes_for_a_record(items, row):
    *bad, last = items("a.csv", f'id,text,site,more\n{row}\n2,"Go,\nnow.",b,c')
    assert ({type(each) for each in bad}, last["text"]) == ({Failure}, "Go,\nnow.")


def test_one_column_keeps_its_unquoted_commas(items):
    lines = ["He ran, and fell.", '"Stop," she said, and left.', "We sat, and waited."]
    found = items("one.csv", "\n".join(["Text", *lines]))
    assert found == [{"id": n, "text": line} for n, line in enumerate(lines, 1)]


def test_a_quotation_across_rows_of_a_plain_tsv_joins_no_rows(items):
    found = items("a.tsv", 'id\ttext\n1\t"Go up.\n2\tCome down."\n')
    assert [each["text"] for each in found] == ['"Go up.', 'Come down."']


def test_an_unclosed_quote_costs_only_its_own_row(items):
    first, bad, extra, last = items("a.csv", 'id,text\n1,Go on\n2,"Go up\n3,Go,in\n4,Go out\n')
    assert (first["text"], last["text"]) == ("Go on", "Go out")
    assert "quote is not closed" in bad.error
    assert "3 cells, and the header has 2" in extra.error


@pytest.mark.parametrize(
    ("content", "layout", "message"),
    [
        (SAVED["clean.csv"], {"column": "body"}, 'no column "body". The columns are: ID, Site, N'),
        (SAVED["title.csv"], {"column": "body"}, "The columns are: ID, Site, Narrative"),
        (SAVED["clean.csv"], {"id_column": "ref"}, 'no column "ref"'),
        (SAVED["clean.csv"], {"keep": ("when",)}, 'no column "when"'),
        ("q,a\nWhere did he go?,He went to town.\n", {}, "Several columns could be the text: q, a"),
        ("1,He ran to town.\n2,She flew to Lima.\n", {}, "Cannot tell whether"),
        ("go left\ngo right now\nstop there\n", {}, "Cannot tell whether"),
        ("description,firm\nVan crashed,Acme Road Haulage Ltd\n", {}, "text: description, firm"),
        (
            "Owner,Depot\nRef,Words\n1,The van left the yard.\n2,We drove to Leeds.",
            {},
            "Cannot tell whether",
        ),
        ("x,y\n1,2\n", {}, "No column is plainly the text"),
        ("hammer\nsaw\n", {"main": "object"}, "No column is plainly the object"),
    ],
)
def test_an_unclear_column_is_refused_with_the_choices(items, content, layout, message):
    with pytest.raises(ColumnError, match=message):
        items("table.csv", content, **layout)


def test_a_workbooks_numbers_and_dates_read_as_they_are_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["id", "text", "day", "cost"])
    book.active.append([7, "Go.", datetime.date(2024, 5, 1), 2.5])
    book.active["A2"].number_format = "000"
    book.save(tmp_path / "a.xlsx")
    (entry,) = sources.entries(tmp_path / "a.xlsx", Layout(keep=("all",)))
    assert (entry.item["id"], entry.kept) == ("007", {"day": "2024-05-01", "cost": 2.5})


def test_several_sheets_of_records_need_a_choice(items):
    content = workbook(May=TABLE, June=TABLE[:2])
    with pytest.raises(ColumnError, match="The sheets are: May, June"):
        items("a.xlsx", content)
    assert items("a.xlsx", content, sheet="june") == EXPECTED[:1]


def test_json_can_be_one_record_or_a_list_of_texts(items):
    record = {"text": "Go up.", "triggers": [{"start": 0, "end": 2}]}
    assert items("one.json", json.dumps(record)) == [record]
    (tagged,) = items("tags.json", '{"narrative": "The van drove off.", "tags": ["road"]}')
    assert tagged["text"] == "The van drove off."
    assert items("texts.json", '["Go up.", "Stop."]') == ["Go up.", "Stop."]


def test_a_table_gives_ground_its_scene(items):
    content = 'Order,Objects\nBring me a drink,"cup, mop"\n'
    (item,) = items("a.csv", content, main="instruction")
    assert item == {"id": 1, "instruction": "Bring me a drink", "objects": ["cup", "mop"]}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_saved_page_gives_its_article_alone(items, encoding):
    (item,) = items("page.html", PAGE.encode(encoding))
    assert item["text"].endswith(f"{ARTICLE}\n\nZoë drove to the café & waited.")
    assert not any(word in item["text"] for word in ("shop", "flew", "away", "Jump"))


def test_a_page_is_read_in_the_code_page_that_it_declares(items):
    page = PAGE.replace("<head>", '<head><meta charset="ISO-8859-2">').replace("Oban", "Łódź")
    assert "Łódź" in items("page.html", page.encode("iso-8859-2"))[0]["text"]


def test_a_page_with_no_article_fails(items):
    (item,) = items("page.html", "<html><body><script>draw()</script></body></html>")
    assert isinstance(item, Failure)


def bomb():
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(101_000_000))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("a.csv.gz", lambda: gzip.compress(b"\n" * 10_000_000) * 200, "over 200 times its size"),
        ("a.xlsx", bomb, "over 200 times its size"),
        ("a.csv.gz", lambda: gzip.compress(SAVED["clean.csv"].encode())[:-9], "not a whole gzip"),
        ("a.json", lambda: "[" * 100_000, "nested too deeply"),
        ("a.json", lambda: '[{"text": "Go."}, {', "Not valid JSON"),
        ("a.json", lambda: '["' + "x" * 61_000_000, "limit of 10,000,000"),
        ("a.xlsx", lambda: SAVED["clean.csv"], "not an Excel workbook"),
        ("a.parquet", lambda: SAVED["clean.csv"], "not a whole Parquet"),
        ("a.csv", lambda: SAVED["book.xlsx"], "not text"),
    ],
)
def test_a_file_past_a_limit_or_of_another_kind_is_refused(items, name, make, message):
    with pytest.raises(InputError, match=message):
        items(name, make())


def test_a_folder_is_read_in_order_and_a_bad_file_fails_alone(reader, tmp_path):
    files = {
        "a.txt": "We left.",
        "b/c.csv": "note\nShe ran to the shed.",
        "b/d.xlsx": "no workbook",
        "e.html": PAGE,
        "e_files/advert.html": PAGE,
        "f.pdf": "",
        "~$d.xlsx": "",
        ".hidden/g.txt": "",
    }
    for name, content in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(content, "utf-8")
    done = run("read", "--json", "--file", "in", cwd=tmp_path)
    ids = ["in/a.txt", "in/b/c.csv:1", "in/b/d.xlsx", "in/e.html"]
    assert (done.returncode, [each["id"] for each in done.records]) == (1, ids)
    assert done.records[1] == reader.read("She ran to the shed.", id=ids[1]).to_dict()
    assert "1 .pdf" in done.stderr


def test_a_wrong_column_in_any_file_exits_2_before_any_result(tmp_path):
    (tmp_path / "a.csv").write_text("note\nWe left.")
    (tmp_path / "b.csv").write_text("id,body\n1,We left.")
    done = run("read", "--file", "a.csv", "--file", "b.csv", "--column", "Note", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert 'b.csv: There is no column "Note". The columns are: id, body.' in done.stderr
