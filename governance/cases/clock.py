"""Notice when the system clock jumps. Retention waits after a jump, and timers are reset after a jump back."""

from datetime import timedelta

from governance.cases import deadlines, register
from governance.record import inbound
from governance.record.store import Transaction, controls

# A longer gap between two runs of the timers is downtime or a jump, and nothing tells which.
_LONGEST_STEP = timedelta(days=1)
_LONGEST_WAIT = timedelta(days=7)
# The clocks of several servers may differ by this much.
_SKEW = timedelta(minutes=5)


def check(tx: Transaction) -> None:
    switches = controls(tx.db)
    last, switches.ticked_at = switches.ticked_at or tx.now, tx.now
    if -_SKEW <= tx.now - last <= _LONGEST_STEP:
        return
    tx.log("clock.jumped", before=last.isoformat())
    if tx.now > last:
        # No longer than the gap, so that a server which is off every weekend still purges.
        wait_ends = tx.now + min(tx.now - last, _LONGEST_WAIT)
        switches.retention_waits_until = max(wait_ends, switches.retention_waits_until or wait_ends)
        switches.jumped_from = last
        return
    switches.retention_waits_until = tx.now + min(last - tx.now, _LONGEST_WAIT)
    if switches.digest_at:
        switches.digest_at = min(switches.digest_at, tx.calendar.next_monday_morning(tx.now))
    deadlines.bring_back(tx)
    register.restore_expiry_warnings(tx)
    inbound.search_again_from(tx, min(switches.jumped_from or tx.now, tx.now - _SKEW))
