"""A hint as text: each purpose on a line, with its orders beneath."""

from empire.shapes import Advice

from .output import paint, plain, wrap


def heading(advice: Advice) -> str:
    return plain(f"{', '.join(advice['pieces'])}: {advice['reason']}")


def advice_lines(advice: list[Advice]) -> list[str]:
    lines = []
    for each in advice:
        if not each["reason"]:
            lines += each["orders"]
            continue
        lines += [paint(line, bold=True) for line in wrap(heading(each))]
        lines += [f"    {line}" for line in wrap("; ".join(each["orders"]), "", margin=4)]
    return lines or ["The master would give no order now."]
