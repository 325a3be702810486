// The machine's OpenCL devices, and the queue for a caller who brings none.
#pragma once

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "api.h"

namespace m2c {
namespace cl {

class Lock {
 public:
  explicit Lock(pthread_mutex_t& mutex) : mutex_(mutex) { pthread_mutex_lock(&mutex_); }
  ~Lock() { pthread_mutex_unlock(&mutex_); }

 private:
  pthread_mutex_t& mutex_;
};

// A driver that is built on LLVM takes over Ctrl-C and other signals as it starts. This gives them back.
class KeptSignals {
 public:
  KeptSignals() {
    for (int number = 1; number < count; ++number) sigaction(number, nullptr, &actions_[number]);
  }

  ~KeptSignals() {
    for (int number = 1; number < count; ++number) sigaction(number, &actions_[number], nullptr);
  }

 private:
  static constexpr int count = 32;
  struct sigaction actions_[count] = {};
};

struct Device {
  Id id = nullptr;
  char name[256] = "";
  const char* lacks = nullptr;  // what kernels need, if anything
  int rank = 0;                 // 2 for a GPU with memory of its own, 1 for another GPU
  bool is_pocl = false;

  Device() = default;

  explicit Device(Id device) : id(device) {
    check(api().GetDeviceInfo(id, DEVICE_NAME, sizeof name, name, nullptr));
    char version[256] = "", extensions[1 << 14] = "";
    check(api().GetDeviceInfo(id, DEVICE_VERSION, sizeof version, version, nullptr));
    is_pocl = strcasestr(version, "pocl") != nullptr;
    check(api().GetDeviceInfo(id, DEVICE_EXTENSIONS, sizeof extensions, extensions, nullptr));
    if (!strstr(extensions, "cl_khr_fp64")) {
      lacks = "double precision, which MATLAB's numbers need";
    } else if (!strstr(extensions, "cl_khr_int64_base_atomics")) {
      lacks = "atomic operations on 64 bits";
    } else if (get<size_t>(DEVICE_MAX_WORK_GROUP_SIZE) < 256) {
      lacks = "work-groups of 256 items";
    }
    if (get<uint64_t>(DEVICE_TYPE) & DEVICE_TYPE_GPU) rank = get<uint32_t>(DEVICE_HOST_UNIFIED_MEMORY) ? 1 : 2;
  }

  template <class T>
  T get(uint32_t which) const { return info<T>(api().GetDeviceInfo, id, which); }

  void require_usable() const {
    if (lacks) stop(M2C_DEVICE_ERROR, "The OpenCL device '%.200s' lacks %s.", name, lacks);
  }
};

struct Devices {
  static constexpr uint32_t most = 32;

  Device each[most];
  uint32_t count = 0;

  // A platform without devices answers with an error, as does a loader without platforms.
  Devices() {
    const KeptSignals signals;
    Id platforms[most], ids[most];
    uint32_t platform_count = 0, found = 0;
    if (api().GetPlatformIDs(most, platforms, &platform_count) != 0) return;
    for (uint32_t p = 0; p < platform_count && p < most; ++p) {
      if (api().GetDeviceIDs(platforms[p], DEVICE_TYPE_ALL, most, ids, &found) != 0) continue;
      for (uint32_t k = 0; k < found && count < most; ++k) each[count++] = Device(ids[k]);
    }
  }

  // Of those that M2CUDA_OPENCL_DEVICE allows: a number from 1, or a part of a name. May be null.
  const Device* best() const {
    const bool is_number = *wanted() && strlen(wanted()) < 3 && !wanted()[strspn(wanted(), "0123456789")];
    const Device* found = nullptr;
    for (uint32_t k = 0; k < count; ++k) {
      if (is_number ? atoi(wanted()) != int(k + 1) : !strcasestr(each[k].name, wanted())) continue;
      if (!found || merit(each[k]) > merit(*found)) found = &each[k];
    }
    return found;
  }

  Device chosen() const {
    if (const Device* found = best()) return *found;
    if (count == 0) stop(M2C_DEVICE_ERROR, "There is no OpenCL device: install the driver of your GPU.");
    stop(M2C_DEVICE_ERROR, "M2CUDA_OPENCL_DEVICE is '%.100s', but there is no such device.", wanted());
  }

 private:
  static const char* wanted() {
    const char* const variable = getenv("M2CUDA_OPENCL_DEVICE");
    return variable ? variable : "";
  }

  static int merit(const Device& device) { return device.lacks ? -1 : device.rank; }
};

// All contexts of a library share it, and so can share arrays. It ends with its last user.
class DefaultQueue {
 public:
  static Id take() {
    refuse_if_forked();
    const Lock lock(mutex_);
    if (users_ == 0) queue_ = make();
    ++users_;
    return queue_;
  }

  static void leave() noexcept {
    const Lock lock(mutex_);
    if (--users_ == 0) api().ReleaseCommandQueue(queue_);
  }

 private:
  static Id make() {
    const Device device = Devices().chosen();
    device.require_usable();
    Status status = 0;
    const Id context = api().CreateContext(nullptr, 1, &device.id, nullptr, nullptr, &status);
    check(status);
    const Id queue = api().CreateCommandQueue(context, device.id, 0, &status);
    api().ReleaseContext(context);  // the queue holds it
    check(status);
    return queue;
  }

  static inline pthread_mutex_t mutex_ = PTHREAD_MUTEX_INITIALIZER;
  static inline Id queue_ = nullptr;
  static inline int users_ = 0;
};

}  // namespace cl
}  // namespace m2c
