import pytest

from corefsieve.schemes.cast_file import read_cast

ROWS = "Emma Woodhouse,Emma,female\nAcme, Inc.,,\n"


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        ROWS.replace("Emma W", "Emma\xa0W"),
        f"name,alias,gender\n{ROWS}",
        f"Our cast,,\nMay, 2024\n,,\nFull Name;Alias 1;Notes\n{ROWS}",
        "name\nEmma Woodhouse,Emma,f\nname\nAcme, Inc.",  # two files, end to end
    ],
)
def test_titles_and_headers_name_nobody(tmp_path, text):
    (path := tmp_path / "cast.csv").write_text(text)

    assert [(member.names, member.gender) for member in read_cast(path)] == [
        (("Emma Woodhouse", "Emma"), "female"),
        (("Acme, Inc.",), None),
    ]
