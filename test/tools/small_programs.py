"""One small program of several files, in Fortran and in C.

Each knob is the length of a private array. A small one gives 100% occupancy, and a large one less.
"""

from dataclasses import dataclass

SMALL, LARGE = 2, 40


@dataclass
class Project:
    compiler: str
    # By file name, with a field for each knob.
    texts: dict[str, str]
    # The files to compile, in order.
    units: list[str]
    # For each knob: its file, and the units that an edit of it makes due.
    knobs: dict[str, tuple[str, set[str]]]
    # The units that read the .mod file of a unit, where an edit changes that file.
    readers: dict[str, set[str]]


FORTRAN_WORK = """
do k = 1, terms
  t(k) = x(k)
end do
do j = 1, int(x(48))
  do k = 1, terms
    t(k) = t(k) * t(mod(k, terms) + 1) + 1
  end do
end do
r = 0
do k = 1, terms
  r = r + t(k)
end do
"""


def fortran_kernel(name: str, head: str, clause: str, body: str) -> str:
    return (
        f"subroutine {name}(a, b, n)\n{head}\ninteger :: n, i, j, k\nreal(8) :: a(48, n), b(n), r\n"
        f"!$omp target teams distribute parallel do private(r{clause})\n"
        f"do i = 1, n\n{body}\nb(i) = r\nend do\nend subroutine\n"
    )


IN_LOOP = FORTRAN_WORK.replace("x(k)", "a(k, i)").replace("x(48)", "a(48, i)")
FORTRAN = Project(
    "flang",
    {
        "sizes.f90": "module sizes\ninteger, parameter :: terms = {shared}\nend module\n",
        "thermo.f90": "module thermo\ncontains\nreal(8) function eos(x) result(r)\n"
        "!$omp declare target\ninteger, parameter :: terms = {callee}\n"
        f"real(8) :: x(48), t(terms)\ninteger :: j, k{FORTRAN_WORK}end function\nend module\n",
        "flux.f90": fortran_kernel("flux", "use thermo", "", "r = eos(a(1, i))"),
        "poly.f90": fortran_kernel("poly", "use sizes\nreal(8) :: t(terms)", ", t", IN_LOOP),
        "main.f90": fortran_kernel(
            "own", "integer, parameter :: terms = {own}\nreal(8) :: t(terms)", ", t", IN_LOOP
        )
        + "program main\nend program\n",
    },
    ["sizes.f90", "thermo.f90", "flux.f90", "poly.f90", "main.f90"],
    {
        "shared": ("sizes.f90", {"sizes.f90", "poly.f90"}),
        "callee": ("thermo.f90", {"thermo.f90"}),
        "own": ("main.f90", {"main.f90"}),
    },
    {"sizes.f90": {"poly.f90"}},
)

C_WORK = """
double t[TERMS], r = 0;
_Pragma("unroll") for (int k = 0; k < TERMS; k++) t[k] = x[k];
for (int j = 0; j < (int)x[47]; j++)
  _Pragma("unroll") for (int k = 0; k < TERMS; k++) t[k] = t[k] * t[(k + 1) % TERMS] + 1;
_Pragma("unroll") for (int k = 0; k < TERMS; k++) r += t[k];
"""


def c_kernel(name: str, head: str, body: str) -> str:
    return (
        f"{head}\nvoid {name}(double *a, double *b, int n) {{{{\n"
        "#pragma omp target teams distribute parallel for\n"
        f"for (int i = 0; i < n; i++) {{{{\ndouble *x = a + 48 * i;\n{body}\nb[i] = r;\n}}}}\n}}}}\n"
    )


C = Project(
    "clang",
    {
        "sizes.h": "#define TERMS {shared}\n",
        "thermo.c": "#define TERMS {callee}\n#pragma omp declare target\n"
        "double eos(double *x) {{" + C_WORK + "return r;\n}}\n#pragma omp end declare target\n",
        "flux.c": c_kernel("flux", "double eos(double *);", "double r = eos(x);"),
        "poly.c": c_kernel("poly", '#include "sizes.h"', C_WORK),
        "main.c": c_kernel("own", "#define TERMS {own}", C_WORK) + "int main(void) {{}}\n",
    },
    ["thermo.c", "flux.c", "poly.c", "main.c"],
    {
        "shared": ("sizes.h", {"poly.c"}),
        "callee": ("thermo.c", {"thermo.c"}),
        "own": ("main.c", {"main.c"}),
    },
    {},
)

PROJECTS = {"fortran": FORTRAN, "c": C}
