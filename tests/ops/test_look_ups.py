"""The order in which channels are looked up. Each call is held until the test answers it."""

from concurrent.futures import ThreadPoolExecutor
from queue import Queue

import pytest

from bot.desk.look_ups import LookUps
from bot.slack.api import RateLimited
from testkit.slack.serving import eventually

AN_HOUR = 3600


class Platform:
    def __init__(self):
        self.asked, self.answers, self.pool = Queue(), Queue(), ThreadPoolExecutor(16)
        self.look_ups = LookUps(self._ask, gap=AN_HOUR)

    def _ask(self, channel):
        self.asked.put(channel)
        if isinstance(answer := self.answers.get(timeout=60), Exception):
            raise answer
        return answer

    def join(self, channel, can_wait=True):
        before = list(self.look_ups._waiting)
        outcome = self.pool.submit(self.look_ups.get, channel, can_wait)
        eventually(lambda: any(each not in before for each in self.look_ups._waiting), every=0.001)
        return outcome

    def next_call(self):
        return self.asked.get(timeout=60)


@pytest.fixture
def platform():
    return Platform()


def test_callers_share_the_next_call_and_never_one_that_began_before_they_asked(platform):
    first = platform.join("intake")
    platform.next_call()
    later = [platform.join("intake") for _ in range(3)]

    platform.answers.put("ours alone")
    platform.next_call()
    platform.answers.put("shared")

    assert [each.result(60) for each in (first, *later)] == ["ours alone", "shared", "shared", "shared"]
    assert platform.asked.empty()


def test_under_a_rate_limit_a_click_goes_ahead_of_the_backlog_and_takes_its_channels_posts_along(platform):
    platform.look_ups.slow_down()
    platform.answers.put("earlier")
    platform.look_ups.get("intake", can_wait=True)
    platform.next_call()
    verdict, card = platform.join("intake"), platform.join("legal")

    for channel, post, still_waiting in [("legal", card, [verdict]), ("intake", verdict, [])]:
        click = platform.join(channel, can_wait=False)
        assert platform.next_call() == channel
        platform.answers.put(channel)
        assert click.result(60) == post.result(60) == channel
        assert not any(each.done() for each in still_waiting)


def test_the_retry_of_a_refused_call_also_serves_those_who_came_meanwhile(platform):
    first = platform.join("legal")
    platform.next_call()
    second = platform.join("legal")

    platform.answers.put(RateLimited(0))
    platform.answers.put("private")

    assert first.result(60) == second.result(60) == "private"
    assert platform.asked.qsize() == 1


@pytest.mark.parametrize(("error", "times"), [(ConnectionError(), 1), (RateLimited(0), 11)])
def test_a_failure_is_raised_and_the_next_caller_asks_afresh(platform, error, times):
    for answer in [*[error] * times, "private"]:
        platform.answers.put(answer)

    with pytest.raises(type(error)):
        platform.look_ups.get("legal", can_wait=False)
    assert platform.look_ups.get("legal", can_wait=False) == "private"
