"""The secrets by which the test program proves how a case ended. See sys/protocol.hpp."""

from __future__ import annotations

import secrets
from dataclasses import replace

from marks.mark import Case

RECEIPT_LETTERS = 16
RIGHT_RESULT_STEPS = 8

OUTCOMES = [
    *(
        Case("", False, right_share=step / RIGHT_RESULT_STEPS)
        for step in range(RIGHT_RESULT_STEPS + 1)
    ),
    Case("", True, right_share=1.0),
    Case("", True, is_error_case=True),
    Case("", False, is_error_case=True),
    Case("", False, is_serial=True),
]


class Ticket:
    def __init__(self, name: str) -> None:
        self.name = name
        self._receipts = [secrets.token_hex(RECEIPT_LETTERS // 2) for _ in OUTCOMES]

    def line(self) -> str:
        return f"{''.join(self._receipts)} {self.name}\n"

    def case_of(self, returned: object) -> Case:
        """Without a receipt, the case has failed and earns nothing."""
        for receipt, outcome in zip(self._receipts, OUTCOMES, strict=True):
            if isinstance(returned, list) and receipt in returned:
                return replace(outcome, name=self.name)
        return Case(self.name, False)
