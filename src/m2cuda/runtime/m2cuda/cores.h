// Runs a parallel form on all cores of the host, with OpenMP. Its box is cut into parts that depend
// only on the sizes, so a sum comes out the same with any number of threads.
#pragma once

#include <pthread.h>

#include <exception>

#include "array.h"
#include "numbers.h"
#include "own_arrays.h"
#include "threads.h"

// Code for any x86-64 gets a second version, for the processors that have wider vectors.
#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(__AVX2__) && !defined(M2C_EMULATOR) && !defined(__clang__)
#define M2C_FOR_EACH_PROCESSOR __attribute__((target_clones("avx2", "default")))
#else
#define M2C_FOR_EACH_PROCESSOR
#endif

#define M2C_INLINED __attribute__((always_inline))

namespace m2c {
namespace cores {

constexpr int most_parts = 256, most_axes = 8;
constexpr double least_work = 50'000;  // of a part: several times what it takes to wake the threads

// A job ends only when every thread has come by, and one whose core another program has may take
// milliseconds. After a job that took far longer than all its parts together, the short ones are done
// by the caller alone for a while. Times are in nanoseconds.
namespace crowding {

constexpr double short_work = 3e7;
constexpr int64_t least_loss = 1'000'000, patience = 16, longest = 200'000'000;

inline int64_t until = 0;

inline bool rules_out(double work) { return work < short_work && nanoseconds() < __atomic_load_n(&until, __ATOMIC_RELAXED); }

inline void note_loss(int64_t lost) {
  if (lost > least_loss) __atomic_store_n(&until, nanoseconds() + imin(patience * lost, longest), __ATOMIC_RELAXED);
}

}  // namespace crowding
}  // namespace cores

inline void count_cores(Context&, double& count) { count = cores::count(); }

// Some of the iterations, for one thread. Its loops count their work, as the host's do.
class Part : public Watch {
 public:
  int number = 0;
  int64_t first[cores::most_axes], count[cores::most_axes];
  char* rooms = nullptr;
  int64_t capacity = 0;  // of each room, in elements

  ~Part() { free(rooms); }
};

inline int64_t first_in(const Part& part, int axis) { return part.first[axis]; }
inline int64_t count_in(const Part& part, int axis) { return part.count[axis]; }

// `bytes` is for one element of every room.
M2C_OUT_OF_LINE inline void book_rooms(Part& part, int64_t capacity, int bytes) {
  part.capacity = (capacity / 16 + 1) * 16;  // so that each is aligned
  if (!part.rooms) part.rooms = static_cast<char*>(malloc(part.capacity * bytes));
  if (!part.rooms) out_of_memory("host", double(part.capacity) * bytes);
}

template <class T>
Own<T> room(T, const Part& part, int bytes, int64_t count) {
  return {reinterpret_cast<T*>(part.rooms + bytes * part.capacity), 1, count};
}

// What each part gives to a reduction.
template <class T>
using Totals = Small<T, cores::most_parts>;

template <class T>
void hand_in(const Part& part, Totals<T>* totals, T total) { (*totals)[part.number] = total; }

class Job {
 public:
  using Body = void (*)(const void* closure, Part&);

  Job(Context& context, Extents extents, Body body, const void* closure)
      : context_(context), extents_(extents), body_(body), closure_(closure) {}

  // With `in_order`, each part comes wholly before the next in the source. Gives their number.
  M2C_OUT_OF_LINE int run(double work, bool in_order) {
    for (int64_t extent : extents_) {
      if (extent <= 0) return 0;
      work *= double(extent);
    }
    if (work >= 2 * cores::least_work) cut(int(min(work / cores::least_work, double(cores::most_parts))), in_order);
    if (parts_ > 1 && cores::count() > 1 && !cores::crowding::rules_out(work)) {
      cores::prepare();
      const int64_t start = nanoseconds();
      int64_t busy = 0;
#pragma omp parallel
      {
        const int64_t own_start = nanoseconds();
        take_parts();
        __atomic_fetch_add(&busy, nanoseconds() - own_start, __ATOMIC_RELAXED);
        if (is_caller()) watch_the_others();
      }
      cores::crowding::note_loss(nanoseconds() - start - busy);
    } else {
      take_parts();
    }
    if (failure_) std::rethrow_exception(failure_);
    context_.count_work(int64_t(min(work, 1e9)));
    return parts_;
  }

 private:
  struct Worker {
    Job& job;
    Part part;
  };

  // The outermost axis that is long enough keeps the parts apart in memory.
  void cut(int wanted, bool in_order) {
    for (int axis = axis_ = int(extents_.size()) - 1; axis >= 0; --axis) {
      if (extent(extents_, axis) > extent(extents_, axis_)) axis_ = axis;
      if (extent(extents_, axis_) >= (in_order ? 2 : wanted)) break;
    }
    parts_ = int(imin(extent(extents_, axis_), int64_t(wanted)));
  }

  void take_parts() noexcept {
    Worker worker{*this, {}};
    Part& part = worker.part;
    part.set_watcher(is_moot, &worker);
    for (int axis = 0; axis < int(extents_.size()); ++axis) part.first[axis] = 0, part.count[axis] = extent(extents_, axis);
    const int64_t each = part.count[axis_] / parts_, more = part.count[axis_] % parts_;
    while ((part.number = add(next_)) < parts_) {
      part.first[axis_] = each * part.number + imin(int64_t(part.number), more);
      part.count[axis_] = each + (part.number < more);
      try {
        if (parts_ == 1 || !is_moot(&worker)) body_(closure_, part);
      } catch (...) {
        fail(part.number);
      }
      add(done_);
    }
  }

  // Only the caller's thread may ask its watcher, so it goes on doing that for the others.
  void watch_the_others() noexcept {
    Worker worker{*this, {}};
    for (int turn = 0; read(done_) < parts_ && context_.is_watched(); ++turn) {
      const timespec pause = {0, 50'000};
      if (turn > 1 << 16) nanosleep(&pause, nullptr), is_moot(&worker);
    }
  }

  // Whether the sequential program would not have come as far as this part.
  static int is_moot(void* asking) {
    auto& [job, part] = *static_cast<Worker*>(asking);
    try {
      if (job.is_caller() && read(job.failed_) >= 0) job.context_.look_at_clock();
    } catch (...) {
      job.fail(-1);
    }
    return read(job.failed_) < part.number;
  }

  void fail(int part) {
#pragma omp critical(m2c_failure)
    if (part < failed_) __atomic_store_n(&failed_, part, __ATOMIC_RELEASE), failure_ = std::current_exception();
  }

  bool is_caller() const { return pthread_equal(pthread_self(), caller_); }
  static int add(int& counter) { return __atomic_fetch_add(&counter, 1, __ATOMIC_RELAXED); }
  static int read(const int& counter) { return __atomic_load_n(&counter, __ATOMIC_RELAXED); }

  Context& context_;
  const Extents extents_;
  const Body body_;
  const void* const closure_;
  const pthread_t caller_ = pthread_self();
  int axis_ = 0, parts_ = 1;
  int next_ = 0, done_ = 0, failed_ = cores::most_parts;  // parts
  std::exception_ptr failure_;
};

template <class Closure>
M2C_FOR_EACH_PROCESSOR void run_part(const void* closure, Part& part) {
  (*static_cast<const Closure*>(closure))(part);
}

// `work` is that of one iteration, in simple instructions.
template <class Body, class... Arguments>
int on_cores(Context& context, Extents extents, double work, bool in_order, Body body, Arguments... arguments) {
  const auto closure = [&](Part& part) M2C_INLINED { body(part, arguments...); };
  return Job(context, extents, run_part<decltype(closure)>, &closure).run(work, in_order);
}

template <class Body>
void for_each(Context& context, int64_t count, double work, Body body) {
  on_cores(context, {count}, work, false, [&](Part& part) M2C_INLINED {
    for (int64_t k = part.first[0], end = k + part.count[0]; k < end; ++k) body(k);
  });
}

}  // namespace m2c
