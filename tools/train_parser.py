"""Rebuild the built-in parser, in about an hour and a half on one core.

    python -m tools.train_parser ../shared/data TEACHER VECTORS SCRATCH

TEACHER is the spaCy pipeline en_core_web_trf, and VECTORS is en_core_web_lg, each by name or
folder. The teacher, which needs spacy-curated-transformers, parses text of the train splits. The
network learns from those parses and the vectors alone. The run is seeded, and goes on from SCRATCH
if it was stopped.
"""

import argparse
from pathlib import Path

import torch

from corefsieve.syntax.builtin.network import WEIGHTS
from tools.parser.descent import fit
from tools.parser.lessons import Course, pretrained
from tools.parser.student import Student
from tools.parser.teaching import teach

WORDS, WIDTH, DEPTH, PASSES = 2_200_000, 112, 3, 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("teacher")
    parser.add_argument("vectors")
    parser.add_argument("scratch", type=Path)
    arguments = parser.parse_args()
    scratch = arguments.scratch
    scratch.mkdir(parents=True, exist_ok=True)
    teach(arguments.data, arguments.teacher, scratch, WORDS)
    course = Course(sorted(scratch.glob("lessons-*.json")), *pretrained(arguments.vectors))
    torch.manual_seed(0)
    student = Student(course.vocabulary, WIDTH, DEPTH)
    fit(student, course, PASSES, scratch / "state.pt")
    student.write(WEIGHTS)


if __name__ == "__main__":
    main()
