"""Fitting the student to the lessons."""

import random
import time
from collections import Counter
from pathlib import Path

import torch

from tools.parser.lessons import Course
from tools.parser.student import Student

BATCH_WORDS, RATE, DECAY = 2400, 4e-3, 0.04
# A sentence's start and a name are rare, and a mistake in either spoils much.
TASKS = {"heads": 1, "relations": 1, "tags": 1, "marks": 1, "labels": 2, "opens": 2}


def optimisers(student: Student) -> list[torch.optim.Optimizer]:
    tables = [student.common.weight, student.spelling.weight]
    matrices = [each for each in student.layers.parameters() if each.dim() == 2]
    others = [each for each in student.parameters() if each not in {*tables, *matrices}]
    return [
        torch.optim.SparseAdam(tables, 2 * RATE, betas=(0.9, 0.99)),
        torch.optim.Muon(matrices, RATE, DECAY, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, RATE, betas=(0.9, 0.98), weight_decay=DECAY, fused=True),
    ]


def fit(student: Student, course: Course, epochs: int, state: Path) -> None:
    """Train, saving after each pass. A run that was stopped goes on from there."""
    torch.set_flush_denormal(True)
    steppers, first = optimisers(student), 0
    rates = [stepper.param_groups[0]["lr"] for stepper in steppers]
    if state.exists():
        first, *saved = torch.load(state)
        for part, values in zip((student, *steppers), saved, strict=True):
            part.load_state_dict(values)
    dense = [each for stepper in steppers[1:] for each in stepper.param_groups[0]["params"]]
    for epoch in range(first, epochs):
        torch.manual_seed(epoch)
        batches, start = course.batches(BATCH_WORDS, random.Random(epoch)), time.monotonic()
        totals, waiting = Counter[str](), 0
        for number, batch in enumerate(batches):
            step = epoch * len(batches) + number + 1
            share = min(step / 50, 1.003 - step / (epochs * len(batches)))
            with torch.autocast("cpu"):
                losses = student(batch)
            (sum(TASKS[task] * loss for task, loss in losses.items()) / BATCH_WORDS).backward()
            waiting += batch["heads"].numel()
            if waiting >= 0.8 * BATCH_WORDS:  # the batch of a rare length is small
                torch.nn.utils.clip_grad_norm_(dense, 2.0)
                for stepper, rate in zip(steppers, rates, strict=True):
                    stepper.param_groups[0]["lr"] = rate * share
                    stepper.step()
                    stepper.zero_grad()
                waiting = 0
            totals.update({task: loss.item() for task, loss in losses.items()})
        words = sum(batch["heads"].numel() for batch in batches)
        shown = {task: round(total / words, 4) for task, total in totals.items()}
        print(
            f"pass {epoch + 1}: {words / (time.monotonic() - start):.0f} words/s; {shown}",
            flush=True,
        )
        torch.save([epoch + 1, *(part.state_dict() for part in (student, *steppers))], state)
        student.write(state.with_suffix(".npz"))
