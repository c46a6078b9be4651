"""The secrets by which the test program proves how a case ended. See sys/protocol.hpp."""

from __future__ import annotations

import secrets

from marks.mark import Case

RECEIPT_LETTERS = 16
RIGHT_RESULT_STEPS = 8

# Whether it passed, whether it is an error case, and the share of its trials with right results.
OUTCOMES = [
    *((False, False, step / RIGHT_RESULT_STEPS) for step in range(RIGHT_RESULT_STEPS + 1)),
    (True, False, 1.0),
    (True, True, 0.0),
    (False, True, 0.0),
]


class Ticket:
    def __init__(self, name: str) -> None:
        self.name = name
        self._receipts = [secrets.token_hex(RECEIPT_LETTERS // 2) for _ in OUTCOMES]

    def line(self) -> str:
        return f"{''.join(self._receipts)} {self.name}\n"

    def case_of(self, returned: object) -> Case:
        """Without a receipt, the case has failed and earns nothing."""
        for receipt, (passed, is_error_case, right) in zip(self._receipts, OUTCOMES, strict=True):
            if isinstance(returned, list) and receipt in returned:
                return Case(self.name, passed, "", is_error_case, right)
        return Case(self.name, False)
