"""What every state machine shares: an empty site for each example, and a rule for each button."""

import json
from collections import Counter
from contextlib import ExitStack, contextmanager

from django.db import connection, transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from tests.machines.pages import matcher
from tests.machines.visitors import Visitor

#: It is on every home page and private page, and the family's machine presses it.
CODE_BOX = "/enter/"
DEEP_RUNS = 20

#: For `pick`. What a page lists may differ between runs, and what Hypothesis draws must not.
picks = st.integers(0, 59)


def pick(things, number):
    things = list(things)
    return things[number % len(things)]


def presses(*offers):
    """Says which buttons a rule presses, as patterns for `Button.is_like`. It goes under @rule."""

    def mark(function):
        function.offers = (*offers, *getattr(function, "offers", ()))
        return function

    return mark


@contextmanager
def rolled_back():
    """Undo all that is stored inside. Ids are not used again, as the site's caches rely on that."""
    with transaction.atomic():
        yield
        last_ids = _sqlite("SELECT name, seq FROM sqlite_sequence")
        transaction.set_rollback(True)
    _sqlite("DELETE FROM sqlite_sequence")
    for table, last in last_ids:
        _sqlite("INSERT INTO sqlite_sequence VALUES (%s, %s)", table, last)


def _sqlite(statement, *values):
    """PostgreSQL's sequences are never rolled back, so it needs none of these."""
    if connection.vendor != "sqlite":
        return []
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall()


class Machine(RuleBasedStateMachine):
    #: Buttons that no rule presses, each with the reason.
    left_out = {}
    #: How often each kind of button has been pressed in this run.
    pressed = Counter()

    def __init__(self):
        super().__init__()
        self._known = matcher(*self.left_out, *self.offers(), CODE_BOX)
        self._example = ExitStack()
        self._example.enter_context(rolled_back())
        self._answers = {}
        self._example.enter_context(connection.execute_wrapper(self._notice_a_write))

    def teardown(self):
        self._example.close()

    def ask(self, visitor, path):
        """The API's JSON. The same question is not put again until something has been written."""
        if (visitor, path) not in self._answers:
            response = visitor.api("GET", path)
            assert response.status_code == 200, (path, response.content)
            self._answers[visitor, path] = response.content
        return json.loads(self._answers[visitor, path])

    def forget_the_answers(self):
        self._answers.clear()

    def _notice_a_write(self, execute, statement, *rest):
        if not statement.startswith("SELECT"):
            self.forget_the_answers()
        return execute(statement, *rest)

    @classmethod
    def offers(cls):
        return [offer for name in dir(cls) for offer in getattr(getattr(cls, name), "offers", ())]

    def visitor(self, name):
        """A new phone. Any page that it opens fails the test if a button there has no rule."""
        return Visitor(
            name, self._check_buttons, lambda button: self.pressed.update([button.offer])
        )

    def _check_buttons(self, page):
        kinds = {button.offer: button for button in page.buttons}.values()
        unknown = [button for button in kinds if not self._known.fullmatch(button.offer)]
        assert not unknown, f"{page.path} offers {unknown}, which no rule presses."

    @classmethod
    def run(cls, *, examples, steps):
        """Run under the `db` fixture.

        The deep profile plays twice as long, many times over, each time from a new seed. One long
        run would search less: after its tenth example Hypothesis mostly varies those it has.
        Only the deep profile shortens a failing example, which takes minutes.
        """
        cls.pressed = Counter()
        deep = settings.get_current_profile_name() == "deep"
        chosen = settings(
            max_examples=examples,
            stateful_step_count=2 * steps if deep else steps,
            derandomize=not deep,
            phases=[Phase.generate, Phase.shrink] if deep else [Phase.generate],
            report_multiple_bugs=False,
        )
        for _ in range(DEEP_RUNS if deep else 1):
            run_state_machine_as_test(cls, settings=chosen)
