// Large copies between ordinary host memory and the device. One thread cannot keep the bus busy,
// so several each pass their share through two pinned chunks: one is filled while the other travels.
#pragma once

#include <cuda_runtime.h>
#include <string.h>

#include "pool.h"
#include "threads.h"

namespace m2c {

class Staging {
 public:
  static constexpr size_t chunk_bytes = 2 << 20;
  static constexpr size_t least_bytes = 3 * chunk_bytes;  // below, the driver's own way is faster

  // On return the host's memory is done with. An upload may still be on its way.
  M2C_OUT_OF_LINE void copy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, int device,
                            cudaStream_t stream) {
    const size_t worth = bytes / chunk_bytes, count = worth < most_workers ? worth : most_workers;
    const size_t share = (bytes / count + page_bytes) / page_bytes * page_bytes;
    Job jobs[most_workers];
    for (size_t k = 0, start = 0; k < count; ++k, start += share) {
      for (Chunk& chunk : chunks_[k]) chunk.prepare();
      jobs[k] = {static_cast<char*>(to) + start, static_cast<const char*>(from) + start,
                 k + 1 < count ? share : bytes - start, kind, device, stream, chunks_[k]};
    }
    cores::prepare();
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic)
#endif
    for (size_t k = 0; k < count; ++k) run(jobs[k]);
    for (size_t k = 0; k < count; ++k) check(jobs[k].status);
  }

  // After a wait.
  [[nodiscard]] cudaError_t release() {
    cudaError_t status = cudaSuccess;
    for (auto& pair : chunks_) {
      for (Chunk& chunk : pair) {
        if (const cudaError_t failed = chunk.memory ? cudaFreeHost(chunk.memory) : cudaSuccess) status = failed;
        if (const cudaError_t failed = chunk.done ? cudaEventDestroy(chunk.done) : cudaSuccess) status = failed;
        chunk = {};
      }
    }
    return status;
  }

 private:
  static constexpr size_t most_workers = 8, page_bytes = 4096;

  struct Chunk {
    void* memory;
    cudaEvent_t done;  // with the latest copy from or to it

    void prepare() {
      if (!memory) check(cudaHostAlloc(&memory, chunk_bytes, cudaHostAllocDefault));
      if (!done) check(cudaEventCreateWithFlags(&done, cudaEventDisableTiming));
    }
  };

  struct Job {
    char* to;
    const char* from;
    size_t bytes;
    cudaMemcpyKind kind;
    int device;
    cudaStream_t stream;
    Chunk* chunks;
    cudaError_t status = cudaSuccess;

    Chunk& chunk_at(size_t at) const { return chunks[at / chunk_bytes % 2]; }
    size_t length_at(size_t at) const { return bytes - at < chunk_bytes ? bytes - at : chunk_bytes; }

    bool succeeds(cudaError_t step) { return (status = step) == cudaSuccess; }
    bool arrives(size_t at) { return succeeds(cudaEventSynchronize(chunk_at(at).done)); }
    bool sends(void* target, const void* source, size_t at) {
      return succeeds(cudaMemcpyAsync(target, source, length_at(at), kind, stream)) &&
             succeeds(cudaEventRecord(chunk_at(at).done, stream));
    }

    void upload() {
      for (size_t at = 0; at < bytes && arrives(at); at += chunk_bytes) {
        memcpy(chunk_at(at).memory, from + at, length_at(at));
        if (!sends(to + at, chunk_at(at).memory, at)) return;
      }
    }

    void download() {
      const auto asks = [&](size_t at) { return at >= bytes || sends(chunk_at(at).memory, from + at, at); };
      if (!asks(0)) return;
      for (size_t at = 0; at < bytes && asks(at + chunk_bytes) && arrives(at); at += chunk_bytes) {
        memcpy(to + at, chunk_at(at).memory, length_at(at));
      }
    }
  };

  static void run(Job& job) {
    if (job.succeeds(cudaSetDevice(job.device))) {
      job.kind == cudaMemcpyHostToDevice ? job.upload() : job.download();
    }
  }

  Chunk chunks_[most_workers][2] = {};
};

}  // namespace m2c
