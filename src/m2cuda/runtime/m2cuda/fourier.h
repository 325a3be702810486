// fft and ifft along some neighbouring dimensions of an array. Neither is scaled.
#pragma once

#include "cores.h"
#include "fourier_plan.h"

namespace m2c::fourier {

// Several lines at once use whole cache lines of a strided view, and share their twiddles.
constexpr int64_t most_lines = 8;

// Transforms `lines` lines from `first` on, of an array of (before, n, any) elements, in place.
template <class R>
void some_lines(const Plan& plan, Number* work, Complex<R>* data, int64_t before, int64_t n, int64_t first,
                int64_t lines, bool inverse) {
  Complex<R>* starts[most_lines];
  for (int64_t line = 0; line < lines; ++line) {
    starts[line] = data + (first + line) % before + (first + line) / before * before * n;
  }
  const double sign = inverse ? -1 : 1;
  Number* next = work;
  for (int64_t k = 0; k < n; ++k) {
    for (int64_t line = 0; line < lines; ++line) {
      const Complex<R> z = starts[line][k * before];
      *next++ = {z.re, sign * z.im};
    }
  }
  next = plan.transform(work, work + plan.room() * lines, lines);
  for (int64_t k = 0; k < n; ++k) {
    for (int64_t line = 0; line < lines; ++line, ++next) {
      const Number z = inverse ? conj(*next) : *next;
      starts[line][k * before] = {R(z.re), R(z.im + 0.0)};  // -0 would give an angle of -pi
    }
  }
}

// Transforms an array of (before, n, after) elements in place, along the middle.
template <class R>
void along(Context& context, Complex<R>* data, int64_t before, int64_t n, int64_t after,
           bool inverse) {
  if (n == 1) return;
  const Plan& plan = Plan::of(n);
  const int64_t total = before * after;
  const int64_t batch = imin(n <= (before > 1 ? 1 << 16 : 1 << 9) ? most_lines : 1, total);
  const int64_t room = plan.room() * batch;
  on_cores(context, {(total + batch - 1) / batch}, 5 * log2(double(n)) * room, false, [&](Part& part) {
    book_rooms(part, 2 * room, sizeof(Number));
    for (int64_t k = part.first[0]; k < part.first[0] + part.count[0]; ++k) {
      some_lines(plan, reinterpret_cast<Number*>(part.rooms), data, before, n, k * batch,
                 imin(batch, total - k * batch), inverse);
    }
  });
}

// An array as (before, extents..., after), where the extents are those that are transformed.
// Those of 1 are left out.
struct View {
  int64_t before = 1, after = 1, block = 1;
  int64_t extents[M2C_MAX_RANK] = {1};
  int rank = 0;
  bool is_halved = false;  // a half spectrum is shorter along the first extent

  int64_t total() const { return before * block * after; }
  int64_t kept() const { return is_halved ? extents[0] / 2 + 1 : extents[0]; }
  int64_t half_total() const { return total() ? total() / extents[0] * kept() : 0; }

  // Of the lines along the first extent, the one at the opposite frequency.
  M2C_FUNCTION int64_t opposite_line(int64_t line) const {
    int64_t opposite = 0, stride = 1;
    for (int axis = 1; axis < rank; stride *= extents[axis], line /= extents[axis], ++axis) {
      opposite += (extents[axis] - line % extents[axis]) % extents[axis] * stride;
    }
    return opposite + line * stride;
  }

  // Calls `visit(element, mirror)` with the offsets of each element in the later half of the
  // frequencies and of that at the opposite frequency, which may be itself, while it gives true.
  template <class Visit>
  bool each_pair(Visit visit) const {
    const int64_t n = extents[0];
    for (int64_t line = 0; line < block / n * after; ++line) {
      const int64_t opposite = opposite_line(line);
      for (int64_t k = (n + 1) / 2; k <= n; ++k) {
        const int64_t own = (line * n + (k < n ? k : 0)) * before;
        const int64_t mirror = (opposite * n + n - k) * before;
        if ((k == n || 2 * k == n) && opposite > line) continue;
        for (int64_t b = 0; b < before; ++b) {
          if (!visit(own + b, mirror + b)) return false;
        }
      }
    }
    return true;
  }
};

// The arguments that every transform ends with: the first and the last dimension, which count
// from 0, all the extents of the whole array, and the result.
template <class T>
struct Request : View {
  Array<T>* result = nullptr;

  template <class... Rest>
  Request(int64_t first, int64_t last, Rest&... rest) {
    int64_t axis = 0;
    (add(axis++, first, last, rest), ...);
  }

 private:
  void add(int64_t axis, int64_t first, int64_t last, int64_t n) {
    (axis < first ? before : axis > last ? after : block) *= n;
    if (axis >= first && axis <= last && n != 1) extents[rank++] = n;
    if (axis == first) is_halved = n > 1;
  }
  void add(int64_t, int64_t, int64_t, Array<T>& array) { result = &array; }
};

template <class R>
void transform(Context& context, const View& view, Complex<R>* z, bool inverse) {
  for (int64_t axis = 0, before = view.before; axis < view.rank; before *= view.extents[axis++]) {
    const int64_t n = view.extents[axis];
    along(context, z, before, n, view.total() / before / n, inverse);
  }
}

// What `own` is in a conjugate-symmetric array.
template <class R>
M2C_FUNCTION Complex<R> reflection(const Complex<R>* z, int64_t own, int64_t mirror) {
  return {z[mirror].re, own == mirror ? 0 : 0 - z[mirror].im};
}

template <class R>
M2C_FUNCTION bool are_conjugate(Complex<R> a, Complex<R> b) {
  return a.re == b.re && a.im == -b.im;
}

template <class R>
void reflect(const View& view, Complex<R>* z) {
  view.each_pair([z](int64_t own, int64_t mirror) {
    z[own] = reflection(z, own, mirror);
    return true;
  });
}

// Copies the earlier half of the frequencies. `to_length` and `from_length` are first extents.
template <class T>
void copy_half(Context& context, const View& view, T* to, int64_t to_length, const T* from, int64_t from_length) {
  const int64_t count = view.kept() * view.before;
  for_each(context, view.block / view.extents[0] * view.after, double(count), [&](int64_t line) {
    memcpy(to + line * to_length * view.before, from + line * from_length * view.before, count * sizeof(T));
  });
}

}  // namespace m2c::fourier

namespace m2c {

// Real data give an exactly conjugate-symmetric result, and the inverse of such data is exactly
// real. Programs rely on that, so that ifft(fft(x) .* fft(k)) is real.
template <class R, class... Rest>
void fourier_transform(Context& context, const Array<Complex<R>>& x, bool inverse, Rest&&... rest) {
  const fourier::Request<Complex<R>> view(rest...);
  const int64_t total = view.total();
  *view.result = Array<Complex<R>>::on_host(context, total);
  if (total == 0) return;
  Complex<R>* z = view.result->host();
  bool was_real = true;
  for (int64_t k = 0; k < total; ++k) {
    z[k] = x[k];
    was_real &= z[k].im == 0;
  }
  const bool turns_real = inverse && view.each_pair([z](int64_t own, int64_t mirror) {
    return fourier::are_conjugate(z[own], z[mirror]);
  });
  fourier::transform(context, view, z, inverse);
  if (was_real) fourier::reflect(view, z);
  for (int64_t k = 0; turns_real && k < total; ++k) z[k].im = 0;
}

template <class R, class... Rest>
void half_spectrum(Context& context, const Array<R>& x, Rest&&... rest) {
  const fourier::Request<Complex<R>> view(rest...);
  *view.result = Array<Complex<R>>::on_host(context, view.half_total());
  if (view.total() == 0) return;
  const auto z = Array<Complex<R>>::on_host(context, view.total());
  for_each(context, view.total(), 2, [&](int64_t k) { z[k] = {x[k], 0}; });
  fourier::transform(context, view, z.host(), false);
  fourier::copy_half(context, view, view.result->host(), view.kept(), z.host(), view.extents[0]);
}

template <class R, class... Rest>
void from_half_spectrum(Context& context, const Array<Complex<R>>& half, Rest&&... rest) {
  const fourier::Request<R> view(rest...);
  *view.result = Array<R>::on_host(context, view.total());
  if (view.total() == 0) return;
  const auto z = Array<Complex<R>>::on_host(context, view.total());
  fourier::copy_half(context, view, z.host(), view.extents[0], half.host(), view.kept());
  fourier::reflect(view, z.host());
  fourier::transform(context, view, z.host(), true);
  for_each(context, view.total(), 2, [&](int64_t k) { (*view.result)[k] = z[k].re; });
}

}  // namespace m2c
