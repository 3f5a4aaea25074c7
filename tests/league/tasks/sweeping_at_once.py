"""Settings for a server that starts in the sweep's minute, and whose threads get ahead of it."""

import time

import huey
from huey.consumer import Consumer

from league.settings import *  # noqa: F403

_start = Consumer.start


def _start_and_linger(consumer):
    _start(consumer)
    time.sleep(0.5)


huey.crontab = lambda **_when: lambda _now: True
Consumer.start = _start_and_linger
