"""The process in which a study runs.

No fit can be stopped from outside, but a process can. Each finished fit is already in the store, and the folder's lock
goes with the process, so the user's process stops a study by killing this one.

The C++ threads each send a Python learner's work to a worker process of their own, or else all to the user's process.
"""

import itertools
import os
import signal
import subprocess
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection, Pipe
from typing import Any, NoReturn

from . import _core, _processes
from ._declaration import Declaration, Value

# The cores go to whole fits.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class FailedFit(Exception):
    """The library stores it as the fit's failure."""


class Owner:
    """The user's process."""

    def __init__(self, link: Connection) -> None:
        self._link = link
        self._lock = threading.Lock()
        threading.Thread(target=self._end_with_owner, daemon=True).start()

    def _end_with_owner(self) -> None:
        self._link.poll(None)  # it sends nothing more, so this is its end
        os.killpg(0, signal.SIGKILL)

    def tell(self, *message: Any) -> None:
        with self._lock:
            try:
                self._link.send(message)
            except ConnectionError:
                os.killpg(0, signal.SIGKILL)

    def stop(self, *message: Any) -> NoReturn:
        """Waits to be killed, so that the library stores nothing of the fit at hand."""
        self.tell(*message)
        while True:
            signal.pause()


class Worker:
    """The engine's end of a `Host`. With no process, the host is the owner."""

    def __init__(self, owner: Owner, link: Connection, process: "subprocess.Popen[bytes] | None") -> None:
        self.alive = True
        self.released: list[int] = []  # models that the host may drop
        self._owner, self._link, self._process = owner, link, process
        self._lock = threading.Lock()

    def exchange(self, request: object) -> Any:
        try:
            with self._lock:
                self._link.send(request)
                kind, *reply = self._link.recv()
        except (EOFError, OSError):
            self._report_death()
        if kind == "failed":
            self._owner.tell("traceback", *reply)
            raise FailedFit(reply[0])
        if kind != "done":
            self._owner.stop(kind, *reply)
        return reply[0]

    def ask(self, *request: object) -> Any:
        with self._lock:
            released = [self.released.pop() for _ in range(len(self.released))]
        return self.exchange((released, *request))

    def _report_death(self) -> NoReturn:
        self.alive = False
        status = self._process.wait() if self._process else -signal.SIGINT
        if status in (-signal.SIGINT, -signal.SIGTERM):
            self._owner.stop("raise", KeyboardInterrupt())
        raise FailedFit(f"the learner's process ended: {_processes.describe_end(status)}")


class RemoteModel:
    _numbers = itertools.count()

    def __init__(self, worker: Worker) -> None:
        self.number = next(self._numbers)
        self._worker = worker

    def __call__(self, points: bytearray) -> bytes:
        values: bytes = self._worker.ask("evaluate", self.number, points)
        return values

    def __del__(self) -> None:
        self._worker.released.append(self.number)


class RemoteLearner:
    def __init__(self, declaration: Declaration, owner: Owner, owners_host: Connection) -> None:
        self._declaration, self._owner = declaration, owner
        self._in_owner = Worker(owner, owners_host, None)
        self._by_thread: dict[int, Worker] = {}

    def enter(self, study: _core.Study) -> None:
        """Takes the place of the default SVM. A cell that names a method or a command keeps it."""
        cells = [(index, learner, schedule) for index, (learner, schedule) in enumerate(study.sections())
                 if "method" not in learner and "command" not in learner]
        if not cells:
            raise ValueError("learner= needs a cell without learner.method and learner.command, got none")
        idle: set[str] = set()
        for index, learner, schedule in cells:
            section = self._declaration.learner_section(learner, self._declaration.hyperparameters(learner, schedule))
            idle |= learner.keys() - section.keys()
            study.use_learner(index, section, self._trainer(section), self._declaration.identity)
        if idle:
            self._owner.tell("message", f"{self._declaration.name} takes the SVM's place, so these keys of learner are "
                                        f"not used: {', '.join(sorted(idle))}")

    def _trainer(self, section: dict[str, Value]) -> Callable[..., tuple[RemoteModel, float | None]]:
        def train(
            x: bytearray, dimension: int, y: bytearray, at: dict[str, float], seed: int,
        ) -> tuple[RemoteModel, float | None]:
            keywords = {self._declaration.parameters.get(name, name): round(value) if section.get(f"{name}_whole")
                        else value for name, value in at.items()}
            worker = self._worker()
            model = RemoteModel(worker)
            return model, worker.ask("train", model.number, x, dimension, y, keywords, seed)

        return train

    def _worker(self) -> Worker:
        if self._declaration.pickled is None:
            return self._in_owner
        worker = self._by_thread.get(threading.get_ident())
        if worker is None or not worker.alive:
            try:
                ours, theirs = Pipe()
                worker = Worker(self._owner, ours, _processes.start("_worker", [theirs], environment=_ONE_THREAD))
                worker.exchange(self._declaration.pickled)
            except (OSError, FailedFit) as error:  # says nothing of the learner's fits
                self._owner.stop("unloadable", str(error))
            self._by_thread[threading.get_ident()] = worker
        return worker


def main(link: Connection, owners_host: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # as an exception, it would be stored as a failed fit
    config, out, settings, declaration = link.recv()
    owner = Owner(link)
    try:
        study = _core.load_config(config) if isinstance(config, bytes) else _core.parse_config(config)
        if declaration is not None:
            RemoteLearner(declaration, owner, owners_host).enter(study)
        owner.stop("result", study.run(out, settings, lambda *progress: owner.tell("progress", *progress),
                                       lambda message: owner.tell("message", message)))
    except Exception as error:
        owner.stop("raise", error)
