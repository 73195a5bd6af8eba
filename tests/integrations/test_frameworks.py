"""The transformers, inside the real LangChain and LlamaIndex."""

import asyncio
import sys
from importlib import import_module

import pytest

from corefsieve import ModelError, SettingError

FIRST, SECOND = "Margaret Shaw runs a bakery in town.", "She opens at five, and she bakes rye."
TEXT = f"{FIRST}\n\n{SECOND}"
ALONE = "Margaret Shaw opens at five, and she bakes rye."
WHOLE = f"{FIRST}\n\nMargaret Shaw opens at five, and Margaret Shaw bakes rye."


@pytest.mark.parametrize(
    ("extra", "library"),
    [("langchain", "langchain_core.documents"), ("llamaindex", "llama_index.core.node_parser")],
)
def test_a_missing_library_names_its_extra(monkeypatch, extra, library):
    monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.delitem(sys.modules, f"corefsieve.integrations.{extra}", raising=False)

    with pytest.raises(ModelError, match=f"'{extra}' extra"):
        import_module(f"corefsieve.integrations.{extra}")


class TestLangChain:
    @pytest.fixture
    def document(self):
        return pytest.importorskip("langchain_core.documents").Document(
            TEXT, metadata={"page": 3}, id="a"
        )

    @pytest.fixture
    def transformer(self, document):
        return import_module("corefsieve.integrations.langchain").CoreferenceTransformer

    @pytest.fixture
    def splitter(self):
        splitters = pytest.importorskip("langchain_text_splitters")
        return splitters.RecursiveCharacterTextSplitter(chunk_size=45, chunk_overlap=0)

    def test_chunks_stand_alone(self, transformer, splitter, document):
        first, second = transformer(splitter).transform_documents([document])

        assert (first.page_content, second.page_content) == (FIRST, ALONE)
        assert second.metadata == {
            "page": 3,
            "entities": ["Margaret Shaw"],
            "start_index": 38,
            "end_index": 75,
        }
        assert (document.page_content, document.metadata) == (TEXT, {"page": 3})

    def test_metadata_only(self, transformer, splitter, document):
        _, second = transformer(splitter, rewrite=False, separator="; ").transform_documents(
            [document]
        )

        assert (second.page_content, second.metadata["entities"]) == (SECOND, "Margaret Shaw")

    def test_whole_documents_asynchronously(self, transformer, document):
        (whole,) = asyncio.run(transformer().atransform_documents([document]))

        assert (whole.id, whole.page_content) == ("a", WHOLE)

    def test_pages_of_one_source_are_resolved_together(self, transformer, document):
        pages = [
            type(document)(text, metadata={"source": source, "page": number})
            for number, (text, source) in enumerate([(FIRST, "a"), (SECOND, "a"), (SECOND, "b")])
        ]
        _, second, other = transformer().transform_documents(pages)

        assert second.page_content.startswith("Margaret Shaw opens")
        assert other.page_content == SECOND

    @pytest.mark.parametrize(
        ("first", "second", "joined"),
        [
            ({"page": 9}, {"page": 10}, True),
            ({"page_label": "A-9"}, {"page_label": "A-10"}, True),
            ({"page": 1, "page_label": "ii"}, {"page": 2, "page_label": "1"}, True),
            ({"page": 1, "topic": "shop"}, {"page": 2, "topic": "hours"}, True),
            ({"page": 1}, {"page": 1}, False),
            ({"page": 1}, {"page": 3}, False),
            ({"page": 2}, {"page": 1}, False),
            ({"page": None}, {"page": None}, False),
            ({"page_label": "A-1"}, {"page_label": "B-2"}, False),
            ({"page": 1, "file_path": "x/a.pdf"}, {"page": 2, "file_path": "y/a.pdf"}, False),
            ({"page": 1, "total_pages": 4}, {"page": 2, "total_pages": 9}, False),
        ],
    )
    def test_only_consecutive_pages_of_one_file_join(
        self, transformer, document, first, second, joined
    ):
        pages = [
            type(document)(text, metadata={"source": "a.pdf"} | own)
            for text, own in [(FIRST, first), (SECOND, second)]
        ]

        assert (transformer().transform_documents(pages)[1].page_content != SECOND) == joined

    @pytest.mark.parametrize("separator", [None, "; "])
    def test_the_users_own_entities_survive(self, transformer, splitter, document, separator):
        document.metadata["entities"] = ["mine"]
        _, second = transformer(splitter, separator=separator).transform_documents([document])

        assert second.metadata["entities"] == ["mine"]
        assert "Margaret Shaw" in second.metadata["coref_entities"]

    def test_a_splitter_that_changes_its_pieces(self, transformer, document):
        splitters = pytest.importorskip("langchain_text_splitters")
        splitter = splitters.MarkdownHeaderTextSplitter([("#", "title")])
        document.page_content = f"# One\n\n{FIRST}\n\nRain fell.\n\n# Two\n\n{SECOND}"
        _, second = transformer(splitter).transform_documents([document])

        assert (second.page_content, second.metadata["title"]) == (ALONE, "Two")

    def test_chroma_takes_a_chunk_without_entities(self, transformer, document):
        chroma = pytest.importorskip("chromadb")
        documents = transformer().transform_documents([document, type(document)("It rained.")])
        client = chroma.EphemeralClient(chroma.Settings(anonymized_telemetry=False))
        index = client.create_collection("chunks", embedding_function=None)
        metadata = [each.metadata | {"n": 1} for each in documents]
        index.add(["a", "b"], embeddings=[[0.0], [1.0]], metadatas=metadata)

        assert index.count() == 2

    def test_a_wrong_option_is_refused_at_once(self, transformer):
        with pytest.raises(SettingError):
            transformer(kinds="verbs")


class TestLlamaIndex:
    @pytest.fixture
    def document(self):
        return pytest.importorskip("llama_index.core").Document(text=TEXT, id_="a")

    @pytest.fixture
    def transform(self, document):
        return import_module("corefsieve.integrations.llamaindex").CoreferenceTransform

    @pytest.fixture
    def splitter(self, document):
        from llama_index.core.node_parser import TokenTextSplitter

        return TokenTextSplitter(
            chunk_size=12,
            chunk_overlap=0,
            separator="\n\n",
            tokenizer=str.split,
            include_metadata=False,
        )

    def run(self, transform, document, **settings):
        from llama_index.core.ingestion import IngestionPipeline

        return IngestionPipeline(transformations=[transform], **settings).run(documents=[document])

    def test_nodes_stand_alone(self, transform, splitter, document):
        first, second = self.run(transform(splitter=splitter), document)

        assert (first.text, second.text) == (FIRST, ALONE)
        assert (second.ref_doc_id, second.metadata) == ("a", {"entities": ["Margaret Shaw"]})
        assert TEXT[second.start_char_idx : second.end_char_idx] == SECOND

    def test_metadata_only(self, transform, splitter, document):
        _, second = self.run(transform(splitter=splitter, rewrite=False), document)

        assert (second.text, second.metadata) == (SECOND, {"entities": ["Margaret Shaw"]})

    def test_a_shared_cache_tells_options_apart(self, transform, document):
        from llama_index.core.ingestion import IngestionCache

        cache = IngestionCache()
        (plain,) = self.run(transform(), document, cache=cache)
        (annotated,) = self.run(transform(options={"annotate": True}), document, cache=cache)

        assert (plain.text, document.text) == (WHOLE, TEXT)
        assert "She [Margaret Shaw] opens" in annotated.text

    def test_entities_are_not_embedded(self, transform, splitter, document):
        from llama_index.core.schema import MetadataMode

        _, second = self.run(transform(splitter=splitter), document)

        assert second.get_content(MetadataMode.EMBED) == ALONE

    def test_the_users_own_entities_survive_and_are_still_embedded(self, transform, document):
        from llama_index.core.schema import MetadataMode

        document.metadata["entities"] = "mine"
        (node,) = self.run(transform(), document)

        assert node.metadata == {"entities": "mine", "coref_entities": ["Margaret Shaw"]}
        assert node.get_metadata_str(MetadataMode.EMBED) == "entities: mine"

    def test_two_files_with_one_name_stay_apart(self, transform, document):
        pages = [
            type(document)(text=text, metadata={"file_name": "a.pdf", "page_label": label})
            for text, label in [(FIRST, "1"), (SECOND, "2"), (SECOND, "1")]
        ]

        assert [node.text == SECOND for node in transform()(pages)] == [False, False, True]

    def test_it_is_stored_and_loaded(self, transform, document):
        from llama_index.core.node_parser import JSONNodeParser

        stored = transform(splitter=JSONNodeParser(), options={"annotate": True}).to_dict()
        loaded = transform.from_dict(stored)
        document.set_content('{"a": "Ada left. She ran."}')

        assert loaded.options == {"annotate": True}
        assert "Ada left" in loaded([document])[0].text

    def test_the_event_loop_stays_free(self, transform, document):
        async def turns():
            task, count = asyncio.create_task(transform().acall([document])), 0
            while not task.done():
                count += 1
                await asyncio.sleep(0)
            return count

        assert asyncio.run(turns()) > 2
