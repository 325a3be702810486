// The part of OpenCL 1.2 that the runtime calls. The loader is opened on first use, so neither a
// build nor a call that stays on the host needs OpenCL to be installed.
#pragma once

#include <dlfcn.h>
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

#include "../errors.h"

namespace m2c {
namespace cl {

using Status = int32_t;
using Id = void*;  // of a platform, device, context, queue, buffer, program or kernel

#define M2C_CL_CONSTANTS(X)                        \
  X(DEVICE_TYPE, 0x1000)                           \
  X(DEVICE_MAX_COMPUTE_UNITS, 0x1002)              \
  X(DEVICE_MAX_WORK_GROUP_SIZE, 0x1004)            \
  X(DEVICE_MAX_CLOCK_FREQUENCY, 0x100C)            \
  X(DEVICE_SINGLE_FP_CONFIG, 0x101B)               \
  X(DEVICE_GLOBAL_MEM_CACHE_SIZE, 0x101E)          \
  X(DEVICE_GLOBAL_MEM_SIZE, 0x101F)                \
  X(DEVICE_LOCAL_MEM_SIZE, 0x1023)                 \
  X(DEVICE_NAME, 0x102B)                           \
  X(DEVICE_VERSION, 0x102F)                        \
  X(DEVICE_EXTENSIONS, 0x1030)                     \
  X(DEVICE_HOST_UNIFIED_MEMORY, 0x1035)            \
  X(DEVICE_TYPE_GPU, 4)                            \
  X(DEVICE_TYPE_ALL, 0xFFFFFFFF)                   \
  X(FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, 0x80)        \
  X(PLATFORM_NAME, 0x0902)                         \
  X(QUEUE_CONTEXT, 0x1090)                         \
  X(QUEUE_DEVICE, 0x1091)                          \
  X(QUEUE_PROPERTIES, 0x1093)                      \
  X(QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 1)        \
  X(MEM_READ_WRITE, 1)                             \
  X(MEM_READ_ONLY, 4)                              \
  X(MEM_COPY_HOST_PTR, 0x20)                       \
  X(MEM_SIZE, 0x1102)                              \
  X(MEM_CONTEXT, 0x1106)                           \
  X(PROGRAM_BUILD_LOG, 0x1183)                     \
  X(MEM_OBJECT_ALLOCATION_FAILURE, -4)             \
  X(OUT_OF_HOST_MEMORY, -6)                        \
  X(INVALID_BUFFER_SIZE, -61)

#define M2C_CL_INFO Id, uint32_t, size_t, void*, size_t*
#define M2C_CL_EVENTS uint32_t, const Id*, Id*

#define M2C_CL_FUNCTIONS(X)                                                                        \
  X(GetPlatformIDs, Status, uint32_t, Id*, uint32_t*)                                              \
  X(GetDeviceIDs, Status, Id, uint64_t, uint32_t, Id*, uint32_t*)                                  \
  X(GetDeviceInfo, Status, M2C_CL_INFO)                                                            \
  X(GetCommandQueueInfo, Status, M2C_CL_INFO)                                                      \
  X(GetMemObjectInfo, Status, M2C_CL_INFO)                                                         \
  X(GetProgramBuildInfo, Status, Id, M2C_CL_INFO)                                                  \
  X(CreateContext, Id, const intptr_t*, uint32_t, const Id*, void*, void*, Status*)                \
  X(CreateCommandQueue, Id, Id, Id, uint64_t, Status*)                                             \
  X(CreateBuffer, Id, Id, uint64_t, size_t, const void*, Status*)                                  \
  X(CreateProgramWithSource, Id, Id, uint32_t, const char**, const size_t*, Status*)               \
  X(BuildProgram, Status, Id, uint32_t, const Id*, const char*, void*, void*)                      \
  X(CreateKernel, Id, Id, const char*, Status*)                                                    \
  X(SetKernelArg, Status, Id, uint32_t, size_t, const void*)                                       \
  X(RetainCommandQueue, Status, Id)                                                                \
  X(ReleaseCommandQueue, Status, Id)                                                               \
  X(ReleaseContext, Status, Id)                                                                    \
  X(ReleaseMemObject, Status, Id)                                                                  \
  X(ReleaseProgram, Status, Id)                                                                    \
  X(ReleaseKernel, Status, Id)                                                                     \
  X(Flush, Status, Id)                                                                             \
  X(Finish, Status, Id)                                                                            \
  X(EnqueueReadBuffer, Status, Id, Id, uint32_t, size_t, size_t, void*, M2C_CL_EVENTS)             \
  X(EnqueueWriteBuffer, Status, Id, Id, uint32_t, size_t, size_t, const void*, M2C_CL_EVENTS)      \
  X(EnqueueCopyBuffer, Status, Id, Id, Id, size_t, size_t, size_t, M2C_CL_EVENTS)                  \
  X(EnqueueCopyBufferRect, Status, Id, Id, Id, const size_t*, const size_t*, const size_t*,        \
    size_t, size_t, size_t, size_t, M2C_CL_EVENTS)                                                 \
  X(EnqueueFillBuffer, Status, Id, Id, const void*, size_t, size_t, size_t, M2C_CL_EVENTS)         \
  X(EnqueueNDRangeKernel, Status, Id, Id, uint32_t, const size_t*, const size_t*, const size_t*,   \
    M2C_CL_EVENTS)

#define M2C_CL_CONSTANT(name, value) constexpr int64_t name = value;
M2C_CL_CONSTANTS(M2C_CL_CONSTANT)

inline bool is_forked = false;  // since OpenCL was opened

// A driver's threads do not survive a fork, so work that is queued after one would never end.
inline void refuse_if_forked() {
  if (is_forked) stop(M2C_DEVICE_ERROR, "OpenCL cannot be used after a fork: start the process with 'spawn'.");
}

struct Api {
  Api() { pthread_atfork(nullptr, nullptr, [] { is_forked = true; }); }

  void* const loader = dlopen("libOpenCL.so.1", RTLD_NOW);

#define M2C_CL_FUNCTION(name, Result, ...) \
  Result (*const name)(__VA_ARGS__) = reinterpret_cast<Result (*)(__VA_ARGS__)>(find("cl" #name));
  M2C_CL_FUNCTIONS(M2C_CL_FUNCTION)

 private:
  M2C_OUT_OF_LINE void* find(const char* name) const {
    if (!loader) stop(M2C_DEVICE_ERROR, "OpenCL is not installed: there is no libOpenCL.so.1.");
    void* const found = dlsym(loader, name);
    if (!found) stop(M2C_DEVICE_ERROR, "The installed OpenCL is older than version 1.2.");
    return found;
  }
};

M2C_OUT_OF_LINE inline const Api& api() {
  static const Api opened;
  return opened;
}

// Most drivers find out that memory is short only when it is first used.
M2C_OUT_OF_LINE inline void check(Status status) {
  if (status == MEM_OBJECT_ALLOCATION_FAILURE || status == OUT_OF_HOST_MEMORY) {
    stop(M2C_OUT_OF_MEMORY, "Out of memory on the OpenCL device.");
  }
  if (status != 0) stop(M2C_DEVICE_ERROR, "OpenCL failed with the status %d.", status);
}

template <class T>
T info(Status (*ask)(M2C_CL_INFO), Id of, uint32_t which) {
  T value = {};
  check(ask(of, which, sizeof value, &value, nullptr));
  return value;
}

}  // namespace cl
}  // namespace m2c
