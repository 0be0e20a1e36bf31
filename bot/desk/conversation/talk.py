"""What someone said, who will read the answer, and which cases they mean."""

import re
from dataclasses import dataclass
from datetime import date

from bot.desk.audience import known_in, visible_to
from bot.desk.conversation.details import company_in
from bot.desk.conversation.intents import CASE_REF
from bot.desk.desk import Desk
from bot.desk.messages import clip
from bot.desk.requests.asker import Asker
from governance.cases import lookup, register, signing
from governance.policy.permissions import Refusal
from governance.record.tables import Case, State

_MOST_CASES = 5
_CLOSED = (State.SIGNED, State.REJECTED, State.WITHDRAWN, State.BOUNCED)


@dataclass(frozen=True)
class Talk:
    asker: Asker
    text: str
    # The cases of the thread that it was said in.
    here: list[Case]
    # The channel whose members will all read the answer. Empty if only the asker will.
    channel: str = ""

    @property
    def desk(self) -> Desk:
        return self.asker.desk

    @property
    def today(self) -> date:
        return self.desk.store.today

    def may_speak_of(self, cases: list[Case]) -> list[Case]:
        if not self.channel:
            return visible_to(self.desk, self.asker.actor, cases)
        if self.channel == self.asker.front.legal.conversation:
            return [case for case in cases if not case.private]
        return known_in(self.desk, cases, self.asker.actor.person, self.channel, direct=False)

    def with_company(self, name: str) -> list[Case]:
        with self.desk.store.read() as db:
            return self.may_speak_of(register.find(db, name))

    def cases(self) -> list[Case]:
        """The cases that the message names, or else the thread's, or else the speaker's. Refuses if there are none."""
        if ref := CASE_REF.search(self.text):
            with self.desk.store.read() as db:
                if named := self.may_speak_of([lookup.by_ref(db, ref[1])]):
                    return named
            raise lookup.no_such_case()
        name, person = company_in(self.text), self.asker.actor.person
        if here := self.may_speak_of(self.here):
            return [case for case in here if name and register.search_key(name) in case.search_key] or here
        if name and (found := self.with_company(name)):
            return _under_way(found)
        # Any other name may be a person's or a place's, and the answer says which case it is about.
        if name and re.search(
            rf"(?i)(?:nda|one|sign) (?:with|for) {re.escape(name)}|{re.escape(name)} (?:nda|one)\b", self.text
        ):
            raise Refusal(f"I found no NDA with “{clip(name, 60)}”. Ask in its thread, or give its number.")
        with self.desk.store.read() as db:
            if own := self.may_speak_of(lookup.sent_by(db, person, 0, 50) or signing.awaiting_copy_from(db, person)):
                return _under_way(own)
        raise Refusal("I found no NDA of yours. Post the file, or give me the NDA's number or the company's name.")


def _under_way(cases: list[Case]) -> list[Case]:
    return [case for case in cases if case.state not in _CLOSED][:_MOST_CASES] or cases[:1]
