"""Writes seeded Fortran programs of several files, with OpenMP target regions."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

COLUMNS = 8
MATH = ["sin({})", "exp({})", "log({})", "tan({})", "atan({})", "({})**h"]


@dataclass
class Program:
    # File names and their text, in an order in which they can be compiled.
    sources: dict[str, str] = field(default_factory=dict)
    link_order: list[str] = field(default_factory=list)


class Writer:
    def __init__(self, seed: int, is_alone: bool) -> None:
        self.random = random.Random(seed)
        self.is_alone = is_alone
        # Each function that device code can call, with its module.
        self.functions: list[tuple[str, str]] = []
        self.used: set[str] = set()
        self.math = 0.0
        self.calls = 0.0

    def element(self) -> str:
        i, j = (self.random.choice(["", "", "-1", "+1"]) for _ in range(2))
        array = self.random.choice("ab")
        return f"{array}(i{i}, j{j}, {self.random.randint(1, COLUMNS)})"

    def term(self, operand: Callable[[], str]) -> str:
        roll = self.random.random()
        if roll < self.math:
            return self.random.choice(MATH).format(operand())
        if roll < self.math + self.calls and self.functions:
            module, name = self.random.choice(self.functions)
            self.used.add(module)
            return f"{name}({operand()}, {operand()}, h)"
        shape = self.random.choice(["{} * {}", "{} / {}", "max({}, {})", "sqrt({} + {})"])
        return shape.format(operand(), operand())

    def expression(self, operand: Callable[[], str]) -> str:
        terms = [self.term(operand) for _ in range(self.random.randint(1, 4))]
        return " &\n  + ".join(terms)

    def invariants(self) -> str:
        """Once it is inlined, its divisions are moved out of the loop and kept in registers."""
        return "".join(
            f"if (a(i, j, 1) > {n}) a(i, j, 1) = "
            f"(a(i, j, 1) + h / (h + {2 * n})) / (b(i, j, 1) + h / (h + {2 * n + 1}))\n"
            for n in range(self.random.choice([4, 10, 20, 30]))
        )

    def body(self) -> str:
        """Its size is on either side of the inliner's threshold."""
        if self.is_alone and self.random.random() < 0.3:
            return self.invariants()
        count = self.random.choice([1, 1, 2, 3, 5, 8, 12])
        return "".join(
            f"a(i, j, {self.random.randint(1, COLUMNS)}) = {self.expression(self.element)}\n"
            for _ in range(count)
        )

    @staticmethod
    def nest(body: str, between: str = "") -> str:
        return f"do j = 2, m - 1\n{between}do i = 2, n - 1\n{body}end do\nend do\n"

    def combined(self) -> str:
        clause = self.random.choice(["private(i)", "collapse(2)"])
        return f"!$omp target teams distribute parallel do {clause}\n" + self.nest(self.body())

    def split(self) -> str:
        serial = self.random.choice(["", "s = b(1, j, 1) * 2\n"])
        body = self.body() + ("a(i, j, 1) = a(i, j, 1) * s\n" if serial else "")
        return "!$omp target teams distribute private(s)\n" + self.nest(
            body, serial + "!$omp parallel do\n"
        )

    def loops(self) -> str:
        count = self.random.randint(1, 3)
        nests = "".join("!$omp do\n" + self.nest(self.body()) for _ in range(count))
        return f"!$omp target\n!$omp parallel\n{nests}!$omp end parallel\n!$omp end target\n"

    def reduction(self) -> str:
        value = self.expression(self.element)
        operator, step = self.random.choice([("+", f"s + {value}"), ("max", f"max(s, {value})")])
        return (
            f"!$omp target teams distribute parallel do collapse(2) reduction({operator}:s)\n"
            + self.nest(f"s = {step}\n")
        )

    def slices(self) -> str:
        body = self.random.choice(
            [
                "a(i, j, :) = a(i, j, :) * h + b(i - 1, j, :) * sum(b(i, j, :))\n",
                "u = b(i, j, :) * h\na(i, j, :) = u * maxval(abs(u))\n",
            ]
        )
        return "!$omp target teams distribute parallel do collapse(2) private(u)\n" + self.nest(
            body + self.body()
        )

    def subroutine(self, name: str) -> str:
        self.math = self.random.choice([0, 0, 0, 0.1, 0.4])
        self.calls = self.random.choice([0, 0, 0.3])
        kinds = [self.combined] * 3 + [self.split, self.loops, self.reduction, self.slices]
        return (
            f"subroutine {name}(n, m, h, s, a, b)\ninteger :: n, m, i, j\n"
            f"real(8) :: h, s, u({COLUMNS})\n"
            f"real(8) :: a(n, m, {COLUMNS}), b(n, m, {COLUMNS})\n"
            f"{self.random.choice(kinds)()}end subroutine\n"
        )

    def function(self, name: str) -> str:
        self.math = self.random.choice([0, 0.3])
        self.calls = 0.4
        steps = "".join(
            f"r = r * h + {self.expression(lambda: self.random.choice('xyr'))}\n"
            for _ in range(self.random.choice([1, 2, 6]))
        )
        return (
            f"real(8) function {name}(x, y, h) result(r)\n!$omp declare target\n"
            f"real(8), intent(in) :: x, y, h\nr = x\n{steps}end function\n"
        )

    def module(self, name: str, parts: list[str]) -> str:
        uses = "".join(f"use {module}\n" for module in sorted(self.used))
        self.used = set()
        return f"module {name}\n{uses}implicit none\ncontains\n{''.join(parts)}end module\n"


def generate(seed: int, one_kernel: bool = False) -> Program:
    writer = Writer(seed, one_kernel)
    pick = writer.random.randint
    program = Program()
    for level in range(pick(0, 1) if one_kernel else pick(1, 3)):
        module = f"physics{level}"
        names = [f"f{level}_{n}" for n in range(pick(1, 3))]
        parts = [writer.function(name) for name in names]
        program.sources[module + ".f90"] = writer.module(module, parts)
        writer.functions += [(module, name) for name in names]
    for file in range(1 if one_kernel else pick(3, 8)):
        count = 1 if one_kernel else pick(1, 3)
        parts = [writer.subroutine(f"k{file}_{n}") for n in range(count)]
        program.sources[f"solver{file}.f90"] = writer.module(f"solver{file}", parts)
    program.sources["main.f90"] = "program main\nend program\n"
    program.link_order = writer.random.sample(list(program.sources), len(program.sources))
    return program
