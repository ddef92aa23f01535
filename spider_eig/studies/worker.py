"""A worker's process: jobs come pickled on standard input, and answers leave on standard output."""

import os
import pickle
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import IO, Any

from spider_eig.errors import InputError
from spider_eig.studies.job import Outcome, failure

ALIVE = "alive"


def listen(stream: IO[bytes], at_end: Callable[[], object] = lambda: None) -> SimpleQueue[Any]:
    """The messages from the other process, and then None."""
    messages: SimpleQueue[Any] = SimpleQueue()

    def read() -> None:
        try:
            while True:
                messages.put(pickle.load(stream))
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            at_end()
        finally:
            messages.put(None)
            stream.close()

    threading.Thread(target=read, daemon=True).start()
    return messages


def serve() -> None:
    # Libraries and their child processes get other standard streams, so that they cannot disturb the messages.
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def send(message: str | Outcome) -> None:
        answers.write(pickle.dumps(message))
        answers.flush()

    # However the parent ends, the pipe closes, and this process ends with it, even in the middle of a run.
    jobs = listen(orders, at_end=lambda: os._exit(0))
    for solver, job in iter(jobs.get, None):
        try:
            outcome = solver(job, lambda: send(ALIVE))
        except InputError as error:
            outcome = failure("refused", str(error))
        except Exception as error:
            outcome = failure("crashed", f"{type(error).__name__}: {error}")
        send(outcome)


if __name__ == "__main__":
    serve()
