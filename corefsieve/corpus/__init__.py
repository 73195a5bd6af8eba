"""Many documents: reading them as a stream, workers, and resuming."""

from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.records import Failure, Record
from corefsieve.corpus.runner import Job, Summary

__all__ = ["Failure", "Inputs", "Job", "Record", "Summary"]
