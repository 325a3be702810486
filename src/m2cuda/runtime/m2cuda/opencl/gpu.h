// Takes the place of gpu.h for OpenCL. A device address is a cl_mem, and a stream is a command queue.
#pragma once

#include "pool.h"

#include "../device_memory.h"
#include "../sides.h"
#include "../watch.h"
#include "programs.h"

namespace m2c {

// A place inside a buffer.
struct Address {
  cl::Id buffer;
  size_t offset;

  Address(const void* memory, size_t bytes = 0) : buffer(const_cast<void*>(memory)), offset(bytes) {}
};

inline Address past(const void* memory, size_t bytes) { return {memory, bytes}; }

struct ErrorWord {
  cl::Id words;
  uint32_t launch;
};

// OpenCL starts on first use, so a call that stays on the host needs no driver.
class Gpu : public Watch {
 public:
  m2c_counters counters = {};

  cl::Id stream() {
    cl::refuse_if_forked();
    if (!memory_.pool) start();
    return queue_ ? queue_ : memory_.pool->first_queue();
  }

  const cl::Device& device() { return stream(), device_; }
  int multiprocessors() { return stream(), multiprocessors_; }
  cl::Id kernel(const Source& source) { return kept<Programs>().kernel(source, memory_.pool->context(), device_); }
  void* scratch(size_t bytes, bool for_rooms = false) { return stream(), memory_.scratch(bytes, for_rooms); }

  template <class T, class... Arguments>
  T& kept(const Arguments&... arguments) { return stream(), kept_.find<T>(arguments...); }

  // For one launch, which holds it as long as it needs it.
  cl::Id constant_buffer(const void* host, size_t bytes) {
    stream();
    Status status = 0;
    const uint64_t flags = cl::MEM_READ_ONLY | cl::MEM_COPY_HOST_PTR;
    const cl::Id buffer = cl::api().CreateBuffer(memory_.pool->context(), flags, bytes, host, &status);
    check(status);
    return buffer;
  }

  // The buffer of the scalar results, the ticket of reductions, and the record of a fault.
  cl::Id words() {
    if (!words_) words_ = (stream(), memory_.take(sizeof(Words)));
    if (!words_are_zero_) zero(words_, sizeof(Words));
    words_are_zero_ = true;
    return words_;
  }

  void fetch_results() {
    ++counters.copies_to_host;
    finish_work(true);
  }

  template <class T>
  T result(int slot) {
    T value;
    memcpy(&value, seen_.results[slot], sizeof value);
    counters.bytes_to_host += sizeof value;
    return value;
  }

  ErrorWord error_word() {
    const ErrorWord word{words(), ++checked_launches_ ? checked_launches_ : ++checked_launches_};
    fault_possible_ = true;
    return word;
  }

  void count_launch() {
    ++counters.launches;
    if (++queued_ >= most_queued_) drain();
    count_work(work_between_looks / 4);
  }

  // Throws the fault that a kernel has reported, if any.
  void wait() { finish_work(fault_possible_); }

  void check_faults() {
    if (fault_possible_) wait();
  }

  void* allocate(size_t bytes) { return bytes ? (stream(), memory_.allocate(bytes, counters)) : nullptr; }

  void release(void* memory, size_t bytes) noexcept {
    if (memory) memory_.release(memory, bytes);
  }

  M2C_OUT_OF_LINE void upload(Address to, const void* host, size_t bytes, bool = false) {
    if (bytes == 0) return;
    check(cl::api().EnqueueWriteBuffer(stream(), to.buffer, true, to.offset, bytes, host, 0, nullptr, nullptr));
    ++counters.copies_to_device;
    counters.bytes_to_device += bytes;
  }

  M2C_OUT_OF_LINE void download(void* host, Address from, size_t bytes) {
    if (bytes == 0) return;
    read(host, from, bytes);
    ++counters.copies_to_host;
    counters.bytes_to_host += bytes;
    wait();
  }

  void copy(void* to, Address from, size_t bytes) {
    if (bytes) check(cl::api().EnqueueCopyBuffer(stream(), from.buffer, to, from.offset, 0, bytes, 0, nullptr, nullptr));
  }

  // Dense columns of `bytes` each, to columns that start `pitch` apart.
  void copy_columns(Address to, size_t pitch, Address from, size_t bytes, size_t columns) {
    const size_t source[] = {0, from.offset / bytes, 0}, target[] = {0, to.offset / pitch, 0};
    const size_t region[] = {bytes, columns, 1};
    check(cl::api().EnqueueCopyBufferRect(stream(), from.buffer, to.buffer, source, target, region, bytes, 0,
                                          pitch, 0, 0, nullptr, nullptr));
  }

  void zero(Address at, size_t bytes) {
    const uint32_t zeros = 0;
    const size_t unit = (at.offset | bytes) % sizeof zeros ? 1 : sizeof zeros;
    check(cl::api().EnqueueFillBuffer(stream(), at.buffer, &zeros, unit, at.offset, bytes, 0, nullptr, nullptr));
  }

  void check_input(void* memory, const char* name) {
    stream();
    cl::Id context = nullptr;
    cl::api().GetMemObjectInfo(memory, cl::MEM_CONTEXT, sizeof context, &context, nullptr);
    if (context != memory_.pool->context()) {
      stop(M2C_BAD_ARGUMENT, "Argument '%s' is no buffer of the OpenCL context that the function runs in.", name);
    }
  }

  Pool* share_pool() { return memory_.pool ? memory_.pool->share() : nullptr; }

  void set_stream(void* queue) {
    if (queue == queue_) return;
    const auto ask = cl::api().GetCommandQueueInfo;
    if (queue && cl::info<uint64_t>(ask, queue, cl::QUEUE_PROPERTIES) & cl::QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) {
      stop(M2C_BAD_ARGUMENT, "The command queue must run its work in order.");
    }
    if (memory_.pool) {
      if (queue && (cl::info<cl::Id>(ask, queue, cl::QUEUE_CONTEXT) != memory_.pool->context() ||
                    cl::info<cl::Id>(ask, queue, cl::QUEUE_DEVICE) != device_.id)) {
        stop(M2C_BAD_ARGUMENT, "This function has already run in another OpenCL context, or on another device.");
      }
      check(cl::api().Finish(stream()));
    }
    queue_ = queue;
  }

  void begin_call() {
    counters = {};
    most_queued_ = limited(queued_ + short_queue);  // its kernels may be far slower than the last call's
    memory_.begin_call();
  }

  void end_call() {
    counters.peak_bytes = memory_.end_call();
    check_faults();
    if (counters.launches) check(cl::api().Flush(stream()));
    check(memory_.take_status());
  }

  void recover() {
    words_are_zero_ = fault_possible_ = false;
    memory_.take_status();
  }

  void shut_down() {
    if (!memory_.pool || cl::is_forked) return;
    memory_.remember(cl::api().Finish(stream()));
    memory_.give_back({words_, sizeof(Words)});
    kept_.clear();
    memory_.leave_pool();
    check(memory_.take_status());
  }

  // OpenCL 1.2 has no unified memory, so copies serve instead.
  void use_unified_memory() {}
  bool is_unified() { return false; }
  void* allocate_managed(size_t, Place) { return nullptr; }
  void release_managed(void*, size_t, Batch) noexcept {}
  void prefetch(const void*, size_t, Place) {}
  void spoil(void*, size_t) {}
  void wait_for(Batch) {}
  Batch batch() const { return 0; }

 private:
  static constexpr int short_queue = 16, long_queue = 1024;  // launches

  // As in runtime/opencl/faults.cl.
  struct Words {
    unsigned char results[16][16];
    uint64_t priority, halves[2 + 2 * max_fault_values];
    uint32_t ticket, launch, turns;
  };

  M2C_OUT_OF_LINE void start() {
    Pool* const pool = new Pool(queue_);
    try {
      device_ = cl::Device(cl::info<cl::Id>(cl::api().GetCommandQueueInfo, pool->first_queue(), cl::QUEUE_DEVICE));
      device_.require_usable();
      multiprocessors_ = device_.get<uint32_t>(cl::DEVICE_MAX_COMPUTE_UNITS);
      pool->keep_at_most(device_.get<uint64_t>(cl::DEVICE_GLOBAL_MEM_SIZE) / 4);
    } catch (...) {
      memory_.remember(pool->leave());
      throw;
    }
    memory_.pool = pool;
  }

  static int limited(int launches) { return launches < long_queue ? launches : long_queue; }

  // A queue has no limit of its own, and Ctrl-C has to wait for all of it. So it gets about 0.1 s of work.
  M2C_OUT_OF_LINE void drain() {
    const int64_t start = nanoseconds();
    check(cl::api().Finish(stream()));
    const double seconds = 1e-9 * double(nanoseconds() - start);
    const double growth = seconds < 0.025 ? 4 : 0.1 / seconds;
    most_queued_ = limited(int(std::exchange(queued_, 0) * growth) + 1);
  }

  void read(void* host, Address from, size_t bytes) {
    check(cl::api().EnqueueReadBuffer(stream(), from.buffer, true, from.offset, bytes, host, 0, nullptr, nullptr));
  }

  M2C_OUT_OF_LINE void finish_work(bool reads_words) {
    ++counters.synchronizations;
    reads_words ? read(&seen_, words_, sizeof seen_) : check(cl::api().Finish(stream()));
    queued_ = 0;
    if (!std::exchange(fault_possible_, false) || seen_.launch == 0) return;
    words_are_zero_ = false;
    Fault fault{int(seen_.halves[0]), int(seen_.halves[1]), {}};
    for (int k = 0; k < fault.count; ++k) {
      const uint64_t bits = uint32_t(seen_.halves[2 + 2 * k]) | seen_.halves[3 + 2 * k] << 32;
      memcpy(&fault.values[k], &bits, sizeof bits);
    }
    throw fault;
  }

  cl::Id queue_ = nullptr;  // the caller's
  cl::Device device_;
  int multiprocessors_ = 0;
  DeviceMemory memory_;
  KeptList kept_;
  cl::Id words_ = nullptr;
  Words seen_ = {};
  int queued_ = 0, most_queued_ = short_queue;  // launches since the last wait
  uint32_t checked_launches_ = 0;
  bool words_are_zero_ = false;
  bool fault_possible_ = false;
};

}  // namespace m2c
