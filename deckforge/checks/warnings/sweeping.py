"""One cause gives one finding: a fault that runs through the deck is reported once."""

from deckforge.checks.registry import Fault, Subject

ALWAYS_LISTED = 30
SWEEPING_SHARE = 0.1


def once_if_sweeping(faults: list[Fault], subject: Subject, summary: str) -> list[Fault]:
    """`summary` has a blank for the `count` of questions."""
    # Rows with an `ignore` cell stay apart, so that one of them cannot silence all the others.
    apart = [fault for fault in faults if fault.question and fault.question.ignored_codes]
    rest = [fault for fault in faults if not (fault.question and fault.question.ignored_codes)]
    if len(rest) <= max(ALWAYS_LISTED, SWEEPING_SHARE * len(subject.questions)):
        return faults
    message = f"{summary.format(count=len(rest))} The first of them: {rest[0].message}"
    return [rest[0]._replace(message=message), *apart]
