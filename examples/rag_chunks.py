"""Cut a text into paragraphs that can be retrieved and read alone.

python examples/rag_chunks.py examples/story.txt
"""

import sys
from pathlib import Path

import corefsieve

text = Path(sys.argv[1]).read_text(encoding="utf-8-sig")
paragraphs = [paragraph for paragraph in text.split("\n\n") if paragraph.strip()]

# The whole text is resolved first, so a paragraph can be given a name from an earlier one.
for chunk in corefsieve.resolve(text).chunks(paragraphs):
    print(f"[{chunk.start}-{chunk.end}] {'; '.join(chunk.entities)}")
    print(chunk.text, end="\n\n")
