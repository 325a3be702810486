// The functions of m2cuda/indices.h. Macros keep 32-bit operands narrow, as its templates do.

#define imin<T>(a, b) ((b) < (a) ? (b) : (a))
#define imax<T>(a, b) ((b) > (a) ? (b) : (a))
#define stretch<T>(subscript, extent) ((extent) == 1 ? 0 : (subscript))
#define expand<T>(m, n) ((m) == 1 ? (n) : (m))
#define is_narrow<>(a, b) (sizeof((a) + (b)) == 4)
#define idiv<T>(a, b) (is_narrow<>(a, b) ? floor_quotient<int>(a, b) : floor_quotient<long>(a, b))
#define imod<T>(a, b) (is_narrow<>(a, b) ? floor_rest<int>(a, b) : floor_rest<long>(a, b))
#define udiv<T>(a, b) (is_narrow<>(a, b) ? quotient<int>(a, b) : quotient<long>(a, b))
#define umod<T>(a, b) (is_narrow<>(a, b) ? rest<int>(a, b) : rest<long>(a, b))
#define trips<T>(stop, start, step) ((start) < (stop) ? (is_narrow<>(stop, 0) ? quotient<int>((stop) - (start) - 1, step) : quotient<long>((stop) - (start) - 1, step)) + 1 : 0)
#define strided<T>(trip, start, step) (is_narrow<>(trip, 0) ? (int)(start) + (int)(trip) * (int)(step) : (start) + (trip) * (long)(step))

I floor_quotient<I>(I a, I b) { return b > 0 ? a / b - (a % b < 0) : 0; }
I floor_rest<I>(I a, I b) { return b <= 0 ? 0 : a % b < 0 ? a % b + b : a % b; }
I quotient<I>(I a, I b) { return b > 0 ? (U)a / (U)b : 0; }
I rest<I>(I a, I b) { return b > 0 ? (U)a % (U)b : 0; }

long floor_index<T>(double x) { return (long)floor(x > -0x1p53 ? (x < 0x1p53 ? x : 0x1p53) : -0x1p53); }
bool is_index<T>(double x) { return fabs(x) <= 0x1p44 && x == floor(x); }

long colon_count<F>(double start, double step, double stop) {
  if (start != start || step != step || stop != stop) return 1;
  if (step < 0) start = -start, step = -step, stop = -stop;
  if (step == 0 || stop < start) return 0;
  double steps;
  if (start == floor(start) && step == floor(step)) {
    steps = floor((floor(stop) - start) / step);
  } else {
    const double length = stop - start;
    steps = round(is_inf<double>(length) ? stop / step - start / step : length / step);
    const double overshoot = start + rounded_mul<double>(steps, step) - stop;
    if (overshoot > 2 * (double)epsilon<F> * fmax(fabs(start), fabs(stop))) steps -= 1;
  }
  return steps != steps ? 1 : floor_index<double>(steps + 1);
}
