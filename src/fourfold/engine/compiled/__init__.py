"""Compiles the variants' own Python with Numba. No rule is written here."""

from fourfold.engine.compiled.kernel import Kernel, compiled, inlined, kernel, on_compile

__all__ = ["Kernel", "compiled", "inlined", "kernel", "on_compile"]
