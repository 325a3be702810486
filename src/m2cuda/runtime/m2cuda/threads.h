// OpenMP's threads. All work on several cores goes to them: they spin for some milliseconds after a
// job, and threads of our own would have to wait for their cores.
#pragma once

#include <dlfcn.h>
#include <pthread.h>

#ifdef _OPENMP
#include <omp.h>
#endif

namespace m2c {
namespace cores {

#ifdef _OPENMP
inline int count() { return omp_in_parallel() ? 1 : omp_get_max_threads(); }

// OpenMP's threads outlive a library that is unloaded, but do not survive a fork.
inline void prepare() {
  static const bool done = [] {
    dlopen("libgomp.so.1", RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
    return pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, nullptr) == 0;
  }();
  (void)done;
}
#else
inline int count() { return 1; }
inline void prepare() {}
#endif

}  // namespace cores
}  // namespace m2c
