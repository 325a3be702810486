"""What is special to the back end opencl. tests/test_programs.py has its results."""

import multiprocessing
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import special

import m2cuda
from tests.faults.test_interrupts import signalled
from tests.support import octave
from tests.support.code import translate
from tests.targets.building import SCALE, WARNINGS, build, run

pytestmark = pytest.mark.opencl
ON_DEVICE = "--backend", "opencl", "--offload", "always"
X = np.linspace(1, 2, 300)[None]


def compiled(path, **options):
    return m2cuda.compile(path, backend="opencl", offload="always", **options)


def test_an_array_passes_from_one_function_to_another(write):
    twice = compiled(write("y = w * x;"))(m2cuda.to_device(X, "opencl"), 2.0)
    later = compiled(write("y = x + w;"))
    result = later(twice, 1.0)
    assert later.last_call.copies_to_device == later.last_call.copies_to_host == 0
    np.testing.assert_array_equal(m2cuda.to_device(result, "opencl").get(), 2 * X + 1)
    assert not hasattr(result, "__cuda_array_interface__")
    with pytest.raises(BufferError, match="use get"):
        np.from_dlpack(result)
    with pytest.raises(m2cuda.Error, match="argument 1 is on an OpenCL device"):
        m2cuda.compile(write("y = x;"), backend="cpu")(result, 1.0)


def test_what_opencl_lacks_stays_on_the_host(write):
    function = compiled(write("y = besselj(0, x) + besselj(1, sum(2 * x) / w);"))
    expected = special.j0(X) + special.j1(2 * X.sum() / 300)
    np.testing.assert_allclose(function(X, 300.0), expected, rtol=1e-12)
    assert any("OpenCL has no besselj" in each.text for each in function.plan(X, 300.0).remarks)


def test_names_and_comments_mean_nothing_to_opencl(write):
    lines = "local = x + 1; kernel = local .* x; uint = sum(kernel); barrier = uint * local;"
    function = compiled(write(f'{lines} float2 = barrier .^ 2; y = float2 + barrier; % )CL" é ??/'))
    scaled = (X * (X + 1)).sum() * (X + 1)
    np.testing.assert_allclose(function(X, 0.0), scaled**2 + scaled)


def test_unified_memory_is_a_warning(write):
    path = write("y = x * w;")
    options = {"backend": "opencl", "offload": "always", "memory": "unified"}
    (warning,) = translate(path, "double(1,:)", "double", **options).warnings
    assert "opencl has no unified memory" in warning.text


def test_a_static_library_on_the_queue_of_its_caller(tmp_path):
    build(tmp_path, *SCALE, "--target", "lib", *ON_DEVICE)
    flags = f"-I{tmp_path}", f"-L{tmp_path}", "-lscale", "-lOpenCL", "-lstdc++", "-lgomp", "-lm"
    run("gcc", *WARNINGS, Path(__file__).with_name("caller.c"), *flags, "-o", tmp_path / "caller")
    assert run(tmp_path / "caller") == "1 60 210 0\n"


def test_a_shared_library_in_python(tmp_path):
    library = m2cuda.load(build(tmp_path, *SCALE, *ON_DEVICE) / "libscale.so")
    y, total = library(m2cuda.to_device(X, "opencl"), 3.0, nargout=2)
    np.testing.assert_allclose([y.get().sum(), total], 3 * X.sum())


def test_a_program(tmp_path):
    build(tmp_path, *SCALE, "--target", "exe", *ON_DEVICE)
    printed = run(tmp_path / "scale", "eye(40)", "0.5")
    assert printed == "y: 40x40 double, min 0, max 0.5, mean 0.0125\ntotal = 20\n"


@octave.required
def test_a_mex_file(tmp_path):
    build(tmp_path, *SCALE, "--target", "mex", "--mex-host", "octave", *ON_DEVICE)
    call = "[y, total] = scale_mex(magic(4), 2); printf('%g %g\\n', y(1), total); clear scale_mex;"
    done = octave.run(f"addpath({octave.quoted(tmp_path)}); {call} {call}")
    assert (done.returncode, done.stdout) == (0, "32 272\n" * 2), done.stderr


def test_the_driver_takes_no_signal(write):
    handlers = "[x for x in open('/proc/self/status') if x.startswith('SigCgt')][0].split()[1]"
    show = f"print(int({handlers}, 16) & 0x7fffffff)"
    call = f"m2cuda.compile({str(write('y = x + w;'))!r}, backend='opencl', offload='always')"
    script = f"import m2cuda, numpy; {show}; {call}(numpy.ones(99), 1.0); {show}"
    before, after = run(sys.executable, "-c", script).split()
    assert before == after


def test_ctrl_c_does_not_wait_for_a_long_queue_of_slow_kernels(write):
    step = "v = y(k); for j = 1:2e4, v = sin(v) + 1; end; y(k) = v;"
    trip = f"y = circshift(y, 1); for k = 1:numel(y), {step} end"
    function, x = compiled(write(f"y = x; for t = 1:w, {trip}; end")), np.ones((1, 64))
    function(x, 2.0)
    with pytest.raises(KeyboardInterrupt), signalled():
        function(x, 1e9)
    assert 0 < function.last_call.launches < 1000


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_is_refused(write):
    function = compiled(write("y = x + w;"))
    function(X, 1.0)

    def in_child():
        with pytest.raises(m2cuda.ExecutionError, match="after a fork"):
            function(X, 1.0)
        with pytest.raises(m2cuda.ExecutionError, match="after a fork"):
            compiled(write("y = x - w;"))(X, 1.0)

    child = multiprocessing.get_context("fork").Process(target=in_child, daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0
    np.testing.assert_array_equal(function(X, 1.0), X + 1)


def test_tiles_fit_the_local_memory_that_every_device_has(write):
    path = write("y = conv2(x, sin((1:25)' * (1:25)), 'same');")
    codes = (
        translate(path, "complex double(:,:)", "double", backend=b).code for b in ("cuda", "opencl")
    )
    assert ["in shared memory" in code or "tile" in code for code in codes] == [True, False]
