"""Writes random kernels that are both HIP and CUDA."""

import random
from pathlib import Path

HEADER = Path(__file__).resolve().parent.parent / "lit" / "Inputs" / "gpu.h"


class Generator:
    """The same seed gives the same source."""

    def __init__(self, seed: int, amd: bool) -> None:
        self.random = random.Random(seed)
        self.amd = amd
        self.helpers: list[str] = []

    def live_values(self) -> str:
        count = self.random.choice([4, 12, 30, 70, 140])
        kind = self.random.choice(["float", "double", "int"])
        return f"""{{ {kind} v[{count}];
#pragma unroll
for (int j = 0; j < {count}; ++j) v[j] = ((volatile {kind} *)p)[LANE + j];
#pragma unroll
for (int j = 0; j < {count}; ++j) ((volatile {kind} *)p)[j] = v[{count - 1} - j]; }}"""

    def private_array(self) -> str:
        count = self.random.choice([3, 16, 100, 700])
        return (
            f"{{ float t[{count}]; for (int j = 0; j < n; ++j) t[j] = p[j] * x;"
            " x += t[LANE]; }"
        )

    def shared_array(self) -> str:
        count = self.random.randint(1, 1500)
        return (
            f"{{ __shared__ float s[{count}]; s[LANE] = x; BARRIER(); x = s[n]; }}"
        )

    def loop(self) -> str:
        return f"for (int i = 0; i < n; ++i) {{ x = x * p[i] + 1; {self.simple()} }}"

    def branch(self) -> str:
        return f"if (x > p[n]) {{ {self.simple()} }} else x /= p[LANE];"

    def simple(self) -> str:
        return self.random.choice([self.live_values, self.private_array])()

    def call(self) -> str:
        name = f"helper{len(self.helpers)}"
        body = self.simple()
        if self.random.random() < 0.2:
            body += f" if (n > 1) x = {name}(p, n - 1, x) * {name}(p + 1, n - 2, x);"
        inlining = self.random.choice(["", "NOINLINE", "NOINLINE"])
        self.helpers.append(
            f"__device__ {inlining} float {name}(float *p, int n, float x)"
            f" {{ {body} return x; }}"
        )
        if self.random.random() < 0.2:
            return f"{{ auto *volatile f = &{name}; x = f(p, n, x); }}"
        return f"x = {name}(p, n, x);"

    def attributes(self) -> str:
        choices = ["", "", f"LAUNCH_BOUNDS({self.random.choice([64, 192, 256, 1024])})"]
        if self.amd:
            waves = self.random.randint(1, 8)
            choices.append(f"__attribute__((amdgpu_waves_per_eu({waves})))")
            choices.append(f"__attribute__((amdgpu_waves_per_eu(1, {waves})))")
        else:
            choices.append(f"LAUNCH_BOUNDS(256, {self.random.randint(1, 4)})")
        return self.random.choice(choices)

    def kernel(self, index: int) -> str:
        parts = [self.simple, self.shared_array, self.loop, self.branch, self.call]
        body = "\n".join(
            self.random.choice(parts)() for _ in range(self.random.randint(1, 4))
        )
        return (
            f"{self.attributes()} __global__ void kernel{index}(float *p, int n)"
            f" {{\nfloat x = p[LANE];\n{body}\np[LANE] = x;\n}}"
        )

    def source(self, kernels: int) -> str:
        bodies = [self.kernel(index) for index in range(kernels)]
        return "\n".join([f'#include "{HEADER}"', *self.helpers, *bodies, ""])
