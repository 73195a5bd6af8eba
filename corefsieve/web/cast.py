"""A cast as a page."""

from collections import Counter

from corefsieve.document.parsed import Document
from corefsieve.views.cast import Character, chapters
from corefsieve.views.cast_files import PARTS, addresses, commonest
from corefsieve.web.pages import render


def as_page(cast: list[Character], document: Document) -> str:
    characters = [
        {
            "name": each.name,
            "aliases": each.aliases,
            "gender": each.gender,
            "mentions": each.mentions,
            "quotations": each.quotations,
            "presence": Counter(passage.chapter for passage in each.appears),
            **{part: commonest(getattr(each, part)) for part in PARTS},
        }
        for each in cast
    ]
    edges = [[*pair, count] for pair, count in addresses(cast).items()]
    titles = ["Before the first chapter", *(chapter.title for chapter in chapters(document))]
    data = {"id": document.id, "characters": characters, "edges": edges, "chapters": titles}
    return render("cast.html", data)
