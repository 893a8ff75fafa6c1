"""The long searches that one worker holds. Each is a thread, and all but one of them are paused at any time."""

import contextvars
import threading
import time
from collections.abc import Callable

from matein.engine.mate.result import Progress
from matein.workers.store.jobs import Running
from matein.workers.store.lanes import DEEP, MEDIUM, Lane
from matein.workers.store.tasks import Answer, Task
from matein.workers.store.tickets import Ticket
from matein.workers.work import Work

PLACES = {MEDIUM: 4, DEEP: 1}
"""For the searches of each lane. Each has a table, so this bounds a worker's memory."""
SETTLING_SECONDS = 0.5
"""Most long searches end within this, so a worker takes no other before."""
FIRST_PATIENCE, PATIENCE_GROWTH = 5.0, 4
"""Seconds for which a search keeps its place though others wait for one, and how that grows with each restart."""
SHARE_SECONDS, FAVOURED_SHARES = 0.15, 3


class Search:
    def __init__(self, ticket: Ticket, task: Task, work: Work) -> None:
        self.ticket, self.task, self.work = ticket, task, work
        self.answer: Answer | None = None
        self.is_abandoned = False
        self.credit = 0.0
        """Seconds for which it may run before the worker's other searches have their turn."""
        self.reported = time.monotonic()

    def start(self, answer: Callable[[Task], Answer | None]) -> None:
        def run() -> None:
            self.answer = self.work.attempt(self.task, answer)

        self.thread = threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True)
        self.thread.start()

    def whole(self, task: Task) -> Answer | None:
        return self.work.answer(task, self.note)

    def note(self, progress: Progress) -> None:
        self.work.progress = progress

    def running(self) -> Running | None:
        progress, task = self.work.progress, self.task
        return progress and Running(task.index, task.part if task.is_split else None, *progress)

    @property
    def seconds(self) -> float:
        return self.work.stop.seconds

    def has_had_its_chance(self) -> bool:
        """A search that would be half way to its limit is cheaper to finish than to start again."""
        patience = FIRST_PATIENCE * PATIENCE_GROWTH**self.task.restarts
        return self.seconds > patience and 2 * patience < self.work.options.seconds


class Searches:
    """In the order of their arrival."""

    def __init__(self) -> None:
        self.held: list[Search] = []

    def find(self, ticket: Ticket) -> Search | None:
        return next((search for search in self.held if search.ticket == ticket), None)

    def drop(self, search: Search) -> None:
        """Its thread ends, if it has not yet."""
        search.is_abandoned = True
        search.work.stop.set()
        self.held.remove(search)

    def in_lane(self, lane: Lane) -> list[Search]:
        return [search for search in self.held if search.ticket.lane == lane]

    def has_place(self, lane: Lane) -> bool:
        is_settled = not self.held or self.held[-1].seconds > SETTLING_SECONDS
        return is_settled and len(self.in_lane(lane)) < PLACES[lane]

    def can_make_place(self, search: Search) -> bool:
        """Only the last of a full lane ever does, as it has the least to lose."""
        lane = self.in_lane(search.ticket.lane)
        return len(lane) == PLACES[search.ticket.lane] and search is lane[-1] and search.has_had_its_chance()

    def share_of(self, search: Search) -> float:
        """The newest of those with the least time limit is the likeliest to end soon."""
        favoured = min(reversed(self.held), key=lambda each: each.work.options.seconds)
        return SHARE_SECONDS * (FAVOURED_SHARES if search is favoured else 1)
