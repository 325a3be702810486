"""Parallel forms on the cores of the host, at sizes that are cut into many parts."""

import ctypes
import multiprocessing
import re

import numpy as np
import pytest
from scipy import ndimage

import m2cuda
from tests.faults.test_interrupts import check_stops
from tests.support.code import translate

X = np.sin(np.arange(600_000.0)).reshape(1000, 600, order="F")


@pytest.fixture
def threads():
    gomp = ctypes.CDLL("libgomp.so.1")
    before = gomp.omp_get_max_threads()
    gomp.omp_set_num_threads(3)
    yield gomp.omp_set_num_threads
    gomp.omp_set_num_threads(before)


def on_cores(path, **options):
    assert "on_cores" in translate(path, "double(:,:)", "double", backend="cpu").code
    return m2cuda.compile(path, backend="cpu", types=["double(:,:)", "double"], **options)


def test_a_sum_does_not_depend_on_the_threads(write, threads):
    function, sums = on_cores(write("y = [sum(exp(x(:))), max(x(:)), sum(x(:) > w)];")), []
    for count in 1, 2, 5:
        threads(count)
        sums.append(function(X, 0.5).tolist())
    assert sums == sums[:1] * 3
    np.testing.assert_allclose(sums[0], [[np.exp(X).sum(), X.max(), (X > 0.5).sum()]], rtol=1e-12)


def test_exact_keeps_the_order_of_a_sum(write, threads):
    path = write("y = 0; for k = 1:numel(x), y = y + x(k) * w; end")
    assert on_cores(path, exact=True)(X, 3.0) == np.cumsum(3 * X.ravel("F"))[-1]


@pytest.mark.parametrize("shape", [(1000, 600), (200_000, 3), (3, 200_000), (600_000, 1)])
def test_every_shape_is_cut_whole(write, threads, shape):
    function = on_cores(write("y = x; y(2:end, :) = x(1:end-1, :) * w + (1:size(x, 2));"))
    x = X.reshape(shape)
    expected = np.vstack([x[:1], 2 * x[:-1] + np.arange(1, shape[1] + 1)])
    np.testing.assert_array_equal(function(x, 2.0), expected)


def test_the_earliest_fault_wins(write, threads):
    loops = "for j = 1:size(x, 2), for i = 1:size(x, 1), y(i, j) = v(x(i, j)); end, end"
    function, x = on_cores(write(f"v = (1:5) * w; y = zeros(size(x)); {loops}")), np.ones(X.shape)
    x[999, 300], x[0, 301], x[:, 400:] = 7, 8, 9
    with pytest.raises(m2cuda.Error, match=r"\b7\b"):
        function(x, 2.0)
    np.testing.assert_array_equal(function(np.ones(X.shape), 2.0), 2)


def test_the_last_value_and_arrays_of_an_iteration(write, threads):
    body = "v = x(:, j); for k = 2:numel(v), v(k) = v(k) + v(k - 1) * w; end; t = v(end); y(j) = t;"
    function = on_cores(
        write(f"y = zeros(1, size(x, 2)); t = 0; for j = 1:size(x, 2), {body} end; y = [y t];")
    )
    totals = np.cumsum(X, axis=0)[-1]
    np.testing.assert_allclose(function(X, 1.0), [[*totals, totals[-1]]], atol=1e-12)


ENDLESS = (
    "y = x; for k = 1:numel(x), t = 0; while t < x(k), t = t + w; end; y(k) = sqrt(t + x(k)); end"
)


def test_ctrl_c_reaches_every_thread(write, threads):
    x = np.zeros(X.shape)
    x[-1, -1] = 1
    check_stops(on_cores(write(ENDLESS)), (x, 0.5), (x, 0.0))


def test_a_fault_ends_later_iterations_that_never_would(write, threads):
    function, x = (
        on_cores(write(ENDLESS.replace("sqrt(t + x(k))", "x(k + x(k))"))),
        np.ones(X.shape),
    )
    x[:, :300], x[-1, 299] = 0, -0.5
    with pytest.raises(m2cuda.Error, match="whole number"):
        function(x, 0.0)


def test_a_forked_process_has_threads_of_its_own(write, threads):
    function = on_cores(write("y = sum(exp(w * x(:)));"))
    expected = function(X, 1.0)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: np.testing.assert_equal(function(X, 1.0), expected), daemon=True
    )
    child.start()
    child.join(120)
    assert child.exitcode == 0


@pytest.mark.parametrize("shape", [(1000, 600), (200_000, 3), (3, 200_000), (2, 300_000)])
def test_borders_are_apart_from_the_interior(write, threads, shape):
    path = write("y = conv2(x, [1; w; 3; 4; 5], 'same'); y(end, :) = 7; y = y + sum(y(:) > 9);")
    assert "side" in translate(path, "double(:,:)", "double", backend="cpu").code
    x = np.round(9 * X).reshape(shape)
    expected = ndimage.convolve1d(x, [1, 2, 3, 4, 5], axis=0, mode="constant")
    expected[-1] = 7
    np.testing.assert_array_equal(on_cores(path)(x, 2.0), expected + (expected > 9).sum())


@pytest.mark.parametrize("shape", [(1000, 600), (129, 4000), (128, 5), (3, 200_000), (0, 9)])
def test_rows_are_added_up_in_strips_and_in_order(write, threads, shape):
    path = write("y = sum(x * w, 2);")
    assert re.search(
        r"Small<double, 128>", translate(path, "double(:,:)", "double", backend="cpu").code
    )
    x = X.ravel()[: shape[0] * shape[1]].reshape(shape)
    np.testing.assert_array_equal(on_cores(path)(x, 3.0), np.cumsum(3 * x, axis=1)[:, -1:])
