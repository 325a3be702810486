// Timers and the time of day. Each waits for the device, so that it times work, not launches.
#pragma once

#include <time.h>

#include "settings.h"

namespace m2c {
namespace detail {

inline uint64_t nanoseconds(Context& context, clockid_t clock) {
  if (context.counters.launches) context.wait();
  return m2c::nanoseconds(clock);
}

}  // namespace detail

inline void new_timer(Context& context, uint64_t& timer) {
  timer = detail::nanoseconds(context, CLOCK_MONOTONIC);
}

inline void start_timer(Context& context) { new_timer(context, settings_of(context).timer); }

// 0 if there has been no `tic`.
inline void started_timer(Context& context, uint64_t& timer) { timer = settings_of(context).timer; }

inline void seconds_since(Context& context, uint64_t timer, double& seconds) {
  seconds = double(int64_t(detail::nanoseconds(context, CLOCK_MONOTONIC) - timer)) / 1e9;
}

inline void processor_seconds(Context& context, double& seconds) {
  seconds = double(detail::nanoseconds(context, CLOCK_PROCESS_CPUTIME_ID)) / 1e9;
}

// The year, month, day, hour, minute and second.
inline void local_time(Context& context, Array<double>& out) {
  const uint64_t now = detail::nanoseconds(context, CLOCK_REALTIME);
  const time_t seconds = now / 1'000'000'000;
  tm parts = {};
  localtime_r(&seconds, &parts);
  out = Array<double>::of(
      context, {parts.tm_year + 1900.0, parts.tm_mon + 1.0, double(parts.tm_mday),
                double(parts.tm_hour), double(parts.tm_min), parts.tm_sec + now % 1'000'000'000 / 1e9});
}

inline void allow_pauses(Context& context, bool allowed) { settings_of(context).pauses = allowed; }

// A signal ends it early. To wait for ever is to wait for a key, which is not done.
inline void pause_for(Context& context, double seconds) {
  if (!settings_of(context).pauses || !(seconds > 0 && seconds < 1e9)) return;
  const timespec span = {time_t(seconds), long((seconds - ::floor(seconds)) * 1e9)};
  nanosleep(&span, nullptr);
  context.ask_watcher();
}

// `day` counts as `datenum` does, and `format` is for strftime.
inline void date_text(Context& context, const Box& day, const Box& format, int64_t& rows,
                      int64_t& columns, Array<character>& out) {
  constexpr double unix_epoch = 719529;
  // A day number is exact to some microseconds only.
  const time_t seconds = time_t(::floor((Value(day).real(0) - unix_epoch) * 86400 + 5e-4));
  tm parts = {};
  gmtime_r(&seconds, &parts);
  List<char> pattern;
  to_utf8(chars_of(format), pattern);
  pattern.add('\0');
  char buffer[512];
  Chars text;
  if (strftime(buffer, sizeof buffer, pattern.items(), &parts)) text.add_utf8(buffer);
  text.give(context, rows, columns, out);
}

}  // namespace m2c
