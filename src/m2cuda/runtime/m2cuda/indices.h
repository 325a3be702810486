// Arithmetic on subscripts and extents, which are int or int64_t in any mix.
#pragma once

#include "elements.h"
#include "reals.h"

namespace m2c {

template <class A, class B>
using WiderIndex = std::common_type_t<A, B>;

template <class A, class B>
M2C_FUNCTION WiderIndex<A, B> imin(A a, B b) {
  return b < a ? b : a;
}

template <class A, class B>
M2C_FUNCTION WiderIndex<A, B> imax(A a, B b) {
  return b > a ? b : a;
}

// Rounds down; 0 if b <= 0.
template <class A, class B>
M2C_FUNCTION WiderIndex<A, B> idiv(A a, B b) {
  return b > 0 ? a / b - (a % b < 0) : 0;
}

// In 0 .. b - 1; 0 if b <= 0.
template <class A, class B>
M2C_FUNCTION WiderIndex<A, B> imod(A a, B b) {
  const WiderIndex<A, B> rest = b > 0 ? a % b : 0;
  return rest < 0 ? rest + b : rest;
}

// udiv and umod are idiv and imod for a >= 0, where the cheaper unsigned division will do.
template <class A, class B>
M2C_FUNCTION WiderIndex<A, B> udiv(A a, B b) {
  using Unsigned = std::make_unsigned_t<WiderIndex<A, B>>;
  return b > 0 ? WiderIndex<A, B>(Unsigned(a) / Unsigned(b)) : 0;
}

template <class A, class B>
M2C_FUNCTION WiderIndex<A, B> umod(A a, B b) {
  using Unsigned = std::make_unsigned_t<WiderIndex<A, B>>;
  return b > 0 ? WiderIndex<A, B>(Unsigned(a) % Unsigned(b)) : 0;
}

// Of a loop from `start` that stays below `stop`; and its index on one of them.
template <class A, class B, class C>
M2C_FUNCTION A trips(A stop, B start, C step) {
  return start < stop ? udiv(A(stop - start - 1), A(step)) + 1 : 0;
}

template <class A, class B, class C>
M2C_FUNCTION A strided(A trip, B start, C step) {
  return A(start) + trip * A(step);
}

// The subscript into an extent that implicit expansion may have stretched from 1.
template <class A, class B>
M2C_FUNCTION WiderIndex<A, B> stretch(A subscript, B extent) {
  return extent == 1 ? 0 : subscript;
}

// floor(x), clamped to +-2^53. NaN gives -2^53, which is in no array's bounds.
M2C_FUNCTION int64_t floor_index(double x) {
  return int64_t(floor(x > -0x1p53 ? (x < 0x1p53 ? x : 0x1p53) : -0x1p53));
}

M2C_FUNCTION bool is_index(double x) { return abs(x) <= 0x1p44 && x == floor(x); }

namespace detail {

M2C_FUNCTION int64_t colon_count(double start, double step, double stop, double precision) {
  if (is_nan(start) || is_nan(step) || is_nan(stop)) return 1;
  if (step < 0) {
    start = -start;
    step = -step;
    stop = -stop;
  }
  if (step == 0 || stop < start) return 0;

  double steps;
  if (start == floor(start) && step == floor(step)) {
    // Whole numbers carry no round-off to forgive.
    steps = floor((floor(stop) - start) / step);
  } else {
    const double length = stop - start;
    steps = round(is_inf(length) ? stop / step - start / step : length / step);
    // Unfused, so that host and device count alike.
    const double overshoot = start + unfused_product(steps, step) - stop;
    if (overshoot > 2 * precision * max(abs(start), abs(stop))) steps -= 1;
  }
  // Inf:Inf and 0:Inf:Inf are a single NaN.
  return is_nan(steps) ? 1 : floor_index(steps + 1);
}

}  // namespace detail

// The number of elements of start:step:stop, at most 2^53. The last may pass `stop` by round-off.
M2C_FUNCTION int64_t colon_count(double start, double step, double stop) {
  return detail::colon_count(start, step, stop, epsilon<double>);
}

M2C_FUNCTION int64_t colon_count(float start, float step, float stop) {
  return detail::colon_count(start, step, stop, epsilon<float>);
}

// The extent that implicit expansion makes of two that are equal, or of which one is 1.
M2C_FUNCTION int64_t expand(int64_t m, int64_t n) { return m == 1 ? n : m; }

}  // namespace m2c
