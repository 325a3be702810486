"""Stencils and transposes, a tile for each block: fill shared memory, wait, and compute from it.

A tile that lies wholly inside its arrays has a version of its own, with no tests of borders.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeAlias

from m2cuda.analysis.windows import WIDEST_HALO
from m2cuda.ir.atoms import (
    ONE,
    TRUE,
    ZERO,
    Atom,
    Linear,
    Shape,
    Var,
    as_array,
    as_index,
    constant,
    fixed_shape,
    positions,
    spread,
    squeezed,
)
from m2cuda.ir.rewrite import Rewriter
from m2cuda.ir.values import Binding, InPlace
from m2cuda.kernels.inside import Thread
from m2cuda.kernels.tile_choice import Stage, Tile

_LEAST_EXTENT = 16  # with fewer points along an index, most threads of a block would idle

Origin: TypeAlias = Mapping[Var, Linear]  # the first point of a block, for each index of a form
Point: TypeAlias = Callable[[Thread, Shape, Sequence[Var]], Sequence[Atom]]


def applies(host: Rewriter, stage: Stage, is_forced: bool) -> Atom:
    """Whether the halos fit their tiles, and the extents are worth tiling."""
    build, form = host.build, stage.form
    halos = (r.halo for each in stage.walk() for tile in each.tiles for r in tile.window.reaches)
    tests = [build.at_most(host.index(halo), Linear.of(WIDEST_HALO)) for halo in halos]
    extents = (host.index(form.extents[form.indices.index(index)]) for index in stage.tiled)
    tests += [] if is_forced else [build.at_most(Linear.of(_LEAST_EXTENT), n) for n in extents]
    return build.both(*tests)


def describe(stage: Stage) -> Iterator[str]:
    for tile in (tile for each in stage.walk() for tile in each.tiles):
        name = f"'{tile.window.array.name}'" if tile.window.array.name else "an array"
        how = "computed" if tile.producer else "read"
        yield f"{name} is {how} tile by tile in shared memory" + ", and never stored" * bool(
            tile.producer
        )


class Tiler:
    """Builds the body of the form over the tiles. `outer` knows all that comes from outside."""

    def __init__(self, outer: Rewriter) -> None:
        self.outer, self.build = outer, outer.build
        self.blanks: dict[int, Var] = {}
        self.is_inside = False

    def body(self, stage: Stage, origin: Origin, outputs: Sequence[Var]) -> list[Atom]:
        build = self.build
        for tile in (tile for each in stage.walk() for tile in each.tiles):
            array = tile.window.array
            self.blanks[id(tile)] = build.empty(array.element, fixed_shape(tile.shape))
            self.blanks[id(tile)].name = f"{array.name}_tile" if array.name else "tile"

        def version(is_inside: bool) -> list[Atom]:
            self.is_inside = is_inside
            return self._stage(
                stage,
                origin,
                outputs,
                lambda thread, at, arrays: thread.iteration(stage.form, at, arrays),
                None,
            )

        is_inside = build.both(*self._tests(stage, origin))
        return build.branch(is_inside, partial(version, True), partial(version, False), guard=True)

    def _tests(self, stage: Stage, origin: Origin) -> Iterator[Atom]:
        sizes = dict(zip(stage.tiled, stage.sizes, strict=True))
        for index, extent in zip(
            stage.form.indices, self.outer.shape(stage.form.extents), strict=True
        ):
            yield from self._covers(extent, origin[index], Linear.of(sizes.get(index, 1)))
        for tile in stage.tiles:
            start = self._start(tile, origin)
            if tile.producer:
                yield from self._tests(tile.producer, self._origin(tile, tile.producer, start))
                continue
            shape = self.build.folded(self.outer.shape(tile.window.array.shape), len(start))
            for reach, *place in zip(
                tile.window.reaches, shape, start, self._sizes(tile), strict=True
            ):
                yield from () if reach.rule else self._covers(*place)

    def _covers(self, extent: Linear, first: Linear, count: Linear) -> list[Atom]:
        return [self.build.at_most(ZERO, first), self.build.at_most(first + count, extent)]

    def _start(self, tile: Tile, origin: Origin) -> Shape:
        """The position of the tile's first element."""
        known = self.outer.renamed | dict(origin)
        return tuple(
            (r.low + Linear.of(r.index or 0)).substitute(known) for r in tile.window.reaches
        )

    def _sizes(self, tile: Tile) -> Shape:
        """Of the part that is used."""
        return tuple(
            self.outer.index(r.halo) + (size - WIDEST_HALO) if r.halo.terms else Linear.of(size)
            for r, size in zip(tile.window.reaches, tile.sizes, strict=True)
        )

    def _origin(self, tile: Tile, producer: Stage, start: Shape) -> Origin:
        moving = (
            at for at, extent in zip(start, tile.window.array.shape, strict=True) if extent != ONE
        )
        return dict(zip(producer.form.indices, moving, strict=True))

    def _stage(
        self,
        stage: Stage,
        origin: Origin,
        targets: Sequence[Var],
        point: Point,
        absent: Point | None,
    ) -> list[Atom]:
        """Fills the stage's tiles, then does `point` at each of its points, or else `absent`."""
        build, form = self.build, stage.form
        reads: dict[Binding, Callable[[Rewriter], Sequence[Atom]]] = {}
        for tile in stage.tiles:
            start = self._start(tile, origin)
            filled = self._filled(tile, start)
            reads |= {
                load: partial(_read, filled, start, at) for load, at in tile.window.loads.items()
            }
        patch = stage.patch if self.is_inside else (1,) * len(stage.tiled)
        thread = Thread(self.outer, reads)

        def iteration(own: Shape, given: Sequence[Var]) -> Sequence[Atom]:
            arrays: Sequence[Var] = given
            for step in positions(fixed_shape(patch)):
                places = (k * n + d for k, n, d in zip(own, patch, step, strict=True))
                offsets = dict(zip(stage.tiled, places, strict=True))
                at = tuple(origin[index] + offsets.get(index, ZERO) for index in form.indices)
                exists = (
                    TRUE
                    if self.is_inside
                    else build.both(*map(build.within, at, self.outer.shape(form.extents)))
                )
                otherwise = partial(absent or (lambda *given: given[2]), thread, at, arrays)
                arrays = [
                    *map(
                        as_array,
                        build.branch(exists, partial(point, thread, at, arrays), otherwise),
                    )
                ]
            return arrays

        extents = fixed_shape(size // n for size, n in zip(stage.sizes, patch, strict=True))
        return list(build.form(extents, [InPlace(array) for array in targets], iteration))

    def _filled(self, tile: Tile, start: Shape) -> Var:
        build, window, blank = self.build, tile.window, self.blanks[id(tile)]
        if producer := tile.producer:
            origin = self._origin(tile, producer, start)

            def stored(at: Shape, arrays: Sequence[Var], value: Atom) -> list[Atom]:
                offsets = (
                    k - origin[index] for k, index in zip(at, producer.form.indices, strict=True)
                )
                return [build.store(arrays[0], spread(offsets, window.array.shape), value)]

            def computed(thread: Thread, at: Shape, arrays: Sequence[Var]) -> list[Atom]:
                return stored(at, arrays, *thread.inline(producer.form.body, at))

            def zero(_: Thread, at: Shape, arrays: Sequence[Var]) -> list[Atom]:
                return stored(at, arrays, constant(0, blank.element))

            return as_array(self._stage(producer, origin, [blank], computed, zero)[0])

        shape = fixed_shape(tile.sizes)

        def copy(own: Shape, arrays: Sequence[Var]) -> list[Atom]:
            at = spread(own, shape)

            def copied() -> list[Atom]:
                subscripts = [first + k for first, k in zip(start, at, strict=True)]
                for axis, rule in enumerate(reach.rule for reach in window.reaches):
                    if rule:
                        given = subscripts[axis], *[ZERO] * (len(rule.parameters) - 1)
                        subscripts[axis] = as_index(Thread(self.outer, {}).inline(rule, given)[0])
                value = build.padded_load(self.outer.array(window.array), tuple(subscripts))
                return [build.store(arrays[0], at, value)]

            return build.branch(
                build.both(*map(build.within, at, self._sizes(tile))), copied, lambda: arrays
            )

        return build.form(squeezed(shape), [InPlace(blank)], copy)[0]


def _read(tile: Var, start: Shape, position: Shape, thread: Rewriter) -> list[Atom]:
    at = (thread.index(k) - first for k, first in zip(position, start, strict=True))
    return [thread.build.load(tile, tuple(at))]
