"""List the main characters of a novel, with their other names and how often they speak.

python examples/characters.py examples/story.txt
"""

import sys
from pathlib import Path

import corefsieve

result = corefsieve.resolve(Path(sys.argv[1]).read_text(encoding="utf-8-sig"))
named = {c.id for c in result.clusters if any(mention.kind == "name" for mention in c.mentions)}
characters = [e for e in result.entities if e.type == "person" and e.id in named]

for character in characters[:20]:
    print(f"{character.name}: {character.count} mentions, {len(character.quotations)} quotations")
    print(f"    {', '.join([*character.aliases[:5], *character.pronouns[:3]])}")
