"""How long the queue, a search, a list and the figures take to answer when the record holds 100,000 cases."""

import random
import statistics
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

from sqlalchemy import insert, text

from evals.speed.server.rig import arguments, machine, server
from governance.cases.key_terms import as_findings
from governance.cases.register import search_key
from governance.policy.playbook import load_playbook
from governance.record.store import Store
from governance.record.tables import Case, Flag, Reading, State, Version
from schemas.review import Review
from testkit.desk.chat import DANA, LEE
from testkit.slack.serving import eventually

_SYLLABLES = "al bor can del en far gen hal in jor kel lum mar nor ost pel qua ren sol tor um vex wil yor zen".split()  # noqa: SIM905
_TRADES = ["Labs", "Systems", "Capital", "Foods", "Health", "Logistics", "Energy", "Media"]
_RULES = load_playbook("nda").active_rules
# Each with words that its answer must hold.
COMMANDS = [
    (LEE, "queue", "Waiting for Legal"),
    (LEE, "queue 200", "Waiting for Legal"),
    (DANA, "queue", "Your NDAs"),
    (LEE, "find marrensol", "Marrensol"),
    (DANA, "find marensol helth", "Marrensol Health"),
    (LEE, "find logistics", "Logistics"),
    (LEE, "list non-solicit", "NDAs with the finding"),
    (LEE, "list signed page 50", "NDAs signed"),
    (LEE, "list expiring 90", "NDAs expiring"),
    (LEE, "stats", "NDA"),
    (LEE, "stats 3650", "NDA"),
]


def rows_of(number: int, opened: datetime, waiting: bool, chance: random.Random) -> dict[type, list[dict]]:
    name = f"{''.join(chance.choices(_SYLLABLES, k=3)).title()} {chance.choice(_TRADES)}, Inc."
    name = "Marrensol Health, Inc." if number == 1 else name
    rules = chance.sample(_RULES, chance.choice((0, 1, 2, 3, 4)))
    route, decided = "review" if rules else "standard", None if waiting else opened + timedelta(days=1)
    review = waiting and Review(file="nda.pdf", route=route, findings=[rule.finding() for rule in rules])
    sender, ours = "slack:UDANA" if number % 20 == 0 else f"slack:U{number % 500}", {"case_id": number}
    case = {
        **{"id": number, "number": number, "submitter": sender, "counterparty": name, "search_key": search_key(name)},
        **{"platform": "slack", "conversation": "CINTAKE", "thread": f"{number}.1", "link": "https://slack.com/"},
        **{"state": State.OPEN if waiting else State.SIGNED, "due_at": opened + timedelta(days=2) if waiting else None},
        **{"created_at": opened, "changed_at": opened, "seconds_to_read": chance.uniform(0.3, 3)},
        "findings": as_findings(rule.id for rule in rules),
        "expires_on": None if waiting else (opened + timedelta(days=chance.choice((365, 730)))).date(),
        "seconds_to_decide": None if waiting else chance.uniform(600, 200_000),
    }
    version = {"id": number, "position": 1, "number": 1, "role": "original", "sender": sender, "name": "nda.pdf"}
    reading = {"version_id": number, "playbook_version": "1", "shadow": False, "comparison": "", "full": "{}"}
    flag = {"version_id": number, "private": False, "created_at": opened, "decided_at": decided, "accepted": True}
    return {
        Case: [case],
        Version: [version | ours | {"created_at": opened, "route": route, "outcome": decided and "approved"}],
        Reading: [reading | ours | {"summary": review.model_dump_json() if review else "{}"}],
        Flag: [flag | ours | {"rule": rule.id} for rule in rules],
    }


def fill(store: Store, cases: int) -> None:
    """A year of made-up cases, of which the newest one in fifty is waiting. Files and the audit log are left out."""
    chance, start = random.Random(1), datetime.now(UTC) - timedelta(days=365)
    for first in range(1, cases + 1, 5000):
        made = [
            rows_of(number, start + timedelta(days=365 * number / cases), number > cases * 0.98, chance)
            for number in range(first, min(first + 5000, cases + 1))
        ]
        with store.engine.begin() as connection:
            for table in (Case, Version, Reading, Flag):
                connection.execute(insert(table), [row for rows in made for row in rows[table]])
    if store.engine.dialect.name == "postgresql":
        # As its autovacuum would have, over that year.
        with store.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.execute(text("VACUUM ANALYZE"))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--cases", type=int, default=100_000)
    args = parser.parse_args()
    with server(args.database) as served:
        with closing(Store(served.database)) as store:
            fill(store, args.cases)
        served.start()
        eventually(served.is_idle)
        print("| Who | Command | Median ms | Worst of 9 |\n|---|---|---|---|")
        for person, command, expected in COMMANDS:
            times = []
            for _ in range(9):
                started = time.monotonic()
                answer = served.chat.command(person, command)
                times.append(1000 * (time.monotonic() - started))
                assert expected in answer.text, answer.text
            who = "approver" if person == LEE else "sender"
            print(f"| {who} | `{command}` | {statistics.median(times):.0f} | {max(times):.0f} |", flush=True)
    print(f"{args.database}, {args.cases:,} cases, {machine()}")


if __name__ == "__main__":
    main()
