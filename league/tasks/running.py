"""Starting a task, taking its steps, and waiting for what comes of it."""

import functools
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from league.core.refusal import RefusalError
from league.server.http.failures import is_outage
from league.tasks import worker
from league.tasks.models import Task, TaskPart
from league.tasks.steps import OvertakenError, stepping
from nertz_rules import Problem

logger = logging.getLogger(__name__)

#: By kind, what takes a task's next step, inside `stepping`. See `league/apps.py`.
kinds: dict[str, Callable[[Task], None]] = {}
#: A task that has taken no step for this long has nobody working on it.
ABANDONED = timedelta(seconds=30)


def add_task(kind: Task.Kind, parts: Sequence[bytes] = (), **fields: object) -> Task:
    """Call it in the write that makes the task necessary. A server starts on it afterwards."""
    task = Task.objects.create(kind=kind, language=translation.get_language() or "", **fields)
    TaskPart.objects.bulk_create(
        TaskPart(task=task, number=number, content=part) for number, part in enumerate(parts)
    )
    if worker.is_running():
        transaction.on_commit(lambda: worker.begin(*_work(task.pk)))
    return task


def wait_for(task: Task, seconds: float | None = None) -> bool:
    """Whether the task ended in time. If it was refused, so is the caller."""
    worker.finish(*_work(task.pk), seconds)
    task.refresh_from_db()
    check_outcome(task)
    return task.settled


def check_outcome(task: Task) -> None:
    if task.problems:
        raise RefusalError([Problem(code, None, message) for code, message in task.problems])


def finish_unless_serving(task: Task) -> None:
    """For work that nobody needs to wait for, but that a command must not leave behind."""
    if not worker.is_running():
        wait_for(task)


def unsettled(club_id: int) -> Task | None:
    return Task.objects.filter(club_key=club_id, settled=False).order_by("id").first()


def wait_for_club(club_id: int) -> None:
    """Until what was begun in this club has appeared, or has been refused."""
    while task := unsettled(club_id):
        with suppress(RefusalError):
            wait_for(task)


def resume() -> None:
    for pk in Task.objects.filter(finished=False).values_list("id", flat=True):
        worker.begin(*_work(pk))


def _work(pk: int) -> tuple[tuple[str, int], worker.Step]:
    return ("task", pk), functools.partial(take_step, pk)


def take_step(pk: int) -> bool:
    """One step of this task, or of an earlier one in its club. True once it is finished."""
    unfinished = Task.objects.filter(finished=False).order_by("id")
    task = unfinished.filter(pk=pk).first()
    if task is None:
        return True
    if task.club_key:
        task = unfinished.filter(club_key=task.club_key).first() or task
    with suppress(OvertakenError), translation.override(task.language or None):
        if not task.settled:
            _advance(task)
        elif task.hidden_id:
            kinds[Task.Kind.CLEARING](task)
        else:
            with stepping(task):
                task.parts.all().delete()
                task.finished = True
    return False


def _advance(task: Task) -> None:
    steps = task.steps
    try:
        kinds[task.kind](task)
        return
    except OvertakenError:
        raise
    except RefusalError as refusal:
        problems = [[problem.code, problem.message] for problem in refusal.problems]
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("A task failed.")
        problems = [["server_error", _("Something went wrong here, and nothing was added.")]]
    task.refresh_from_db()
    # Where another server has gone on meanwhile, what failed here was out of date.
    if task.steps == steps:
        with stepping(task):
            task.settled, task.problems = True, problems


def is_abandoned(task: Task) -> bool:
    """The wait doubles each time, or two servers would take slow work from each other for ever."""
    taken_over: int = task.facts.get("taken_over", 0)
    return bool(task.changed_at < timezone.now() - ABANDONED * 2**taken_over)
