"""An inverse Fourier transform whose imaginary part is never used becomes one to real numbers.

`real(ifft(Y))` is the inverse of the conjugate-symmetric `(Y(k) + conj(Y(-k))) / 2` for any `Y`,
and that needs only half of the frequencies. Runs after `inline_maps`, which brings `real` to the
loads of the result.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from m2cuda.ir.atoms import (
    ONE,
    TRUE,
    Atom,
    Linear,
    Shape,
    Var,
    as_index,
    constant,
    spread,
    squeezed,
)
from m2cuda.ir.frequencies import COMPLEX, Frequencies
from m2cuda.ir.rewrite import Rewriter, builder_for
from m2cuda.ir.values import (
    Apply,
    Binding,
    Call,
    Collect,
    Function,
    Load,
    Parallel,
    Region,
    Reshape,
    operands,
)


def real_transforms(function: Function) -> Function:
    inverses = list(filter(_is_inverse, function.body.walk()))
    if not inverses:
        return function
    uses = _Uses(function.body)
    chosen = {binding for binding in inverses if uses.only_real_part(binding.results[0])}
    return _Halver(function, chosen).function(function) if chosen else function


def _is_inverse(binding: Binding) -> bool:
    call = binding.operation
    return isinstance(call, Call) and call.routine == COMPLEX and call.arguments[1] == TRUE


class _Uses:
    def __init__(self, body: Region) -> None:
        self.users: dict[Atom, list[Binding]] = defaultdict(list)
        self.results = set(body.results)
        self.known: dict[Var, bool] = {}
        for binding in body.walk():
            for operand in operands(binding.operation):
                self.users[operand].append(binding)
            self.results.update(*(region.results for region in binding.regions))

    def only_real_part(self, z: Var) -> bool:
        if z not in self.known:
            self.known[z] = z not in self.results and all(
                map(self._ignores_imaginary, self.users[z])
            )
        return self.known[z]

    def _ignores_imaginary(self, user: Binding) -> bool:
        match user.operation:
            case Apply("real"):
                return True
            case Load() | Reshape() | Apply("add" | "sub" | "neg" | "conj" | "select"):
                keeps_parts_apart = True
            case Apply("mul", factors):
                keeps_parts_apart = not all(factor.element.is_complex for factor in factors)
            case Apply("div", (_, divisor)):
                keeps_parts_apart = not divisor.element.is_complex
            case _:
                keeps_parts_apart = False
        return keeps_parts_apart and self.only_real_part(user.results[0])


def _real_part_of(binding: Binding) -> Var | None:
    """The array of which the binding makes the real part, if that is all that it does."""
    match binding.operation:
        case Parallel(extents, (Collect(),), Region(indices, (first, second), results)):
            match first.operation, second.operation:
                case Load(z, at, inside), Apply("real", parts) if squeezed(z.shape) == extents:
                    is_own = inside == TRUE and at == spread(map(Linear.of, indices), z.shape)
                    if is_own and parts == first.results and results == second.results:
                        return z
    return None


class _Halver(Rewriter):
    changes_leaves = True

    def __init__(self, function: Function, chosen: set[Binding]) -> None:
        super().__init__(builder_for(function))
        self.chosen = chosen
        self.transformed = {binding.results[0] for binding in chosen}
        self.real_parts: dict[Var, Var] = {}

    def changes(self, binding: Binding) -> bool:
        return binding in self.chosen or _real_part_of(binding) in self.transformed

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        build, call = self.build, binding.operation
        if (z := _real_part_of(binding)) and z in self.transformed:
            return [build.reshape(self.real_parts[z], self.shape(binding.results[0].shape))]
        if not (binding in self.chosen and isinstance(call, Call)):
            return super().rewrite(binding)
        spectrum, _, first, last, *shape = self.atoms(call.arguments)
        assert isinstance(spectrum, Var)
        frequencies = Frequencies(build, (*map(as_index, shape),), as_index(first), as_index(last))
        zero, half = (constant(value, spectrum.element.real) for value in (0, 0.5))

        def symmetric_part(at: Shape) -> Atom:
            own, opposite = (self._element(spectrum, k) for k in (at, frequencies.opposite(at)))
            total = build.apply("add", own, build.apply("conj", opposite))
            return build.apply("mul", total, half, to=total.element)

        x = frequencies.from_half_spectrum(symmetric_part)
        self.real_parts[binding.results[0]] = x
        # Any other use reads through this map, which `inline_maps` later dissolves.
        return [build.map(x.shape, lambda at: build.apply("complex", build.load(x, at), zero))]

    def _element(self, spectrum: Var, at: Shape) -> Atom:
        """Computed where it is read: each is needed once, though in one of two places."""
        match self.build.facts.operation(spectrum):
            case Parallel(extents, (Collect(),), body) if not body.has_effects:
                if extents == squeezed(spectrum.shape):
                    indices = [k for k, n in zip(at, spectrum.shape, strict=True) if n != ONE]
                    return Rewriter(self.build).inline(body, indices)[0]
        return self.build.load(spectrum, at)
