"""An option's type for a number that may have decimals."""

import math
from typing import Any

import click


class Number(click.FloatRange):
    """Click's own lets `nan` through any range, and `inf` through an open one."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number
