// Lets the caller stop a long call. Loops, allocations and launches count their work, and only a
// good deal of it is worth a look at the clock; only the clock makes it worth asking the watcher.
#pragma once

#include <time.h>

#include "errors.h"

#define M2C_RARELY(condition) __builtin_expect_with_probability(condition, true, 0.004)

namespace m2c {

inline int64_t nanoseconds(clockid_t clock = CLOCK_MONOTONIC) {
  timespec time = {};
  clock_gettime(clock, &time);
  return int64_t(time.tv_sec) * 1'000'000'000 + time.tv_nsec;
}

class Watch {
 public:
  void set_watcher(m2c_watcher watcher, void* user) { watcher_ = watcher, user_ = user; }
  bool is_watched() const { return watcher_ != nullptr; }

  // A unit of work is about a trip of an innermost loop.
  static constexpr int64_t work_between_looks = 1 << 15;

  void count_work(int64_t units) {
    if (M2C_RARELY((work_left_ -= units) <= 0)) look_at_clock();
  }

  // These two mostly test a register, and no more.
  void count_trip(int64_t trip) {
    if (M2C_RARELY(trip % brief == 0)) count_work(brief);
  }

  void count_loop(int64_t trips) {
    if (trips > brief) count_work(trips);
  }

  void look_at_clock() {
    if (is_time_to_stop()) give_up();
  }

  void ask_watcher() {
    if (watcher_ && watcher_(user_) != 0) give_up();
  }

 private:
  static constexpr int brief = 256;     // trips that may pass for one
  static constexpr int interval = 100;  // milliseconds

  // If this could throw, or were marked cold, g++ would keep the variables of loops in memory.
  M2C_OUT_OF_LINE bool is_time_to_stop() noexcept {
    work_left_ = work_between_looks;
    if (!watcher_) return false;
    const int64_t now = nanoseconds(CLOCK_MONOTONIC_COARSE) / 1'000'000;
    if (now - asked_at_ < interval) return false;
    asked_at_ = now;
    return watcher_(user_) != 0;
  }

  [[noreturn]] __attribute__((cold, noinline)) static void give_up() {
    stop(M2C_STOPPED, "The watcher stopped the call.");
  }

  long long work_left_ = work_between_looks;  // not int64_t, which an array's elements might alias
  int64_t asked_at_ = 0;
  m2c_watcher watcher_ = nullptr;
  void* user_ = nullptr;
};

}  // namespace m2c
