import mailbox
from email.message import EmailMessage

import pytest

import corefsieve

BODY = "Zoë Byron runs a café and a very long-established bakery in the old town. I like her bread."
HEAD = "From: Tom Hart <tom@example.com>\nTo: Bob <bob@example.com>\nSubject: Café\n\n"


def letter(body=BODY, **form):
    message = EmailMessage()
    for name, _, value in (line.partition(": ") for line in HEAD.strip().split("\n")):
        message[name] = value
    message.set_content(body, **form)
    return message


def read(folder, message):
    (folder / "a.eml").write_bytes(bytes(message))
    return corefsieve.read(folder / "a.eml")[0]


@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
@pytest.mark.parametrize("cte", ["quoted-printable", "base64", "8bit"])
@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_the_body_is_decoded(tmp_path, charset, cte, subtype):
    body = f"<p>{BODY}</p>" if subtype == "html" else BODY
    prose = read(tmp_path, letter(body, charset=charset, cte=cte, subtype=subtype))

    assert prose.text.rstrip() == HEAD + BODY


def test_the_sender_speaks_once_and_attachments_are_named(tmp_path):
    message = letter(cte="quoted-printable")
    message.add_alternative(f"<p>{BODY}</p>", subtype="html")
    message.add_attachment(b"%PDF", "application", "pdf", filename="menu.pdf")
    prose = read(tmp_path, message)
    result, place = corefsieve.resolve(prose), prose.text.index("I like")

    assert prose.text.rstrip() == HEAD + BODY
    assert result.cluster_of(result.mention_at(place, place + 1)).name == "Tom Hart"
    assert prose.passed_over == ("an attachment (menu.pdf)",)


def test_each_message_of_a_mailbox_is_a_document(tmp_path):
    bodies = [BODY, "Ann wrote.\n\nFrom Leeds she went north at 10:30."]
    box = mailbox.mbox(tmp_path / "a.mbox")
    for body in bodies:
        box.add(letter(body))
    box.close()

    assert [p.text.rstrip() for p in corefsieve.read(tmp_path / "a.mbox")] == [
        HEAD + b for b in bodies
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Just some words.", "no headers"),
        (b"From: a@example.com\nContent-Type: text/plain; charset=x-no\n\nHi", "unknown charset"),
        (b"From: a@example.com\n\nZo\xeb", "--encoding"),
        (b"From: a@example.com\n" + b"\n--b" * 10_001, "limit"),
        (b"From: " + b"a, " * 40_000 + b"\n\nHi", "limit"),
    ],
)
def test_a_message_that_cannot_be_read_says_why(tmp_path, data, cause):
    with pytest.raises(corefsieve.InputError, match=cause):
        read(tmp_path, data)


@pytest.mark.parametrize("end", [b"\r\n", b"\r", b"  \n"])
@pytest.mark.parametrize("name", ["a.eml", "a.mbox"])
def test_line_ends_make_no_difference(tmp_path, name, end):
    data = b"From tom Thu Jan  1 10:00:00 2026\n" + bytes(letter(cte="quoted-printable"))
    (tmp_path / name).write_bytes(data.replace(b"\n", end))

    assert corefsieve.read(tmp_path / name)[0].text.rstrip() == HEAD + BODY
