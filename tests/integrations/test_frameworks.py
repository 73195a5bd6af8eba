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
