"""A cast as a page, on which every count leads to its passages."""

from corefsieve.document.parsed import Document
from corefsieve.views.cast import Character, chapters
from corefsieve.views.cast_files import PARTS
from corefsieve.web.pages import render


def as_page(cast: list[Character], document: Document) -> str:
    characters = [
        {name: getattr(each, name) for name in ("name", "aliases", "gender")}
        | {
            part: [[at.start, at.end, at.chapter, at.to] for at in getattr(each, part)]
            for part in ("appears", "says", *PARTS)
        }
        for each in cast
    ]
    titles = ["Before the first chapter", *(chapter.title for chapter in chapters(document))]
    data = {"id": document.id, "text": document.text, "characters": characters, "chapters": titles}
    return render("cast.html", data)
