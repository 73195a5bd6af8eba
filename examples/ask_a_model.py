"""A link hook that puts close choices to a local instruction model. Needs `transformers`."""

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

import corefsieve

tokenizer = AutoTokenizer.from_pretrained("google/flan-t5-small")
model = AutoModelForSeq2SeqLM.from_pretrained("google/flan-t5-small").eval()


def ask(question):
    if question.anaphor.kind != "pronoun" or len(question.candidates) < 3:
        return None  # the rules decide
    passage = question.document.text[slice(*question.passage())]
    prompt = f'{passage}\nWho or what does "{question.words(question.anaphor)}" refer to?'
    inputs = tokenizer(prompt, return_tensors="pt", truncation=True)

    @torch.inference_mode()
    def likelihood(mention):
        answer = tokenizer(question.words(mention), return_tensors="pt").input_ids
        return -model(**inputs, labels=answer).loss.item()

    return [likelihood(c.mention) if c.mention else -99 for c in question.candidates]


text = "The lawyer questioned the witness, and she answered calmly."
print(corefsieve.explain(text, reranker=ask).to_text())
