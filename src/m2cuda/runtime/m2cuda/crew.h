// A crew is a grid whose blocks all run at once, one on each multiprocessor, and wait for one another.
#pragma once

#include "reduce.h"
#include "traits.h"

namespace m2c {

struct Crew {
  static constexpr int slots = 16, share_bytes = 16;
  static constexpr int emulated_chip_bytes = 16 << 10;

  char* shares;        // two sets, used in turn: a block may be one barrier ahead of another
  unsigned* arrivals;  // at all barriers so far
  int chip_bytes, used_bytes;
  unsigned blocks, barriers;
};

// `work` is the iterations of the largest part, and `bytes` the size of all arrays.
inline void suits_crew(Context& context, int64_t work, int64_t bytes, bool& suits) {
  const Traits& device = context.kept<Traits>();
  suits = device.runs_together && work > 0 && work <= device.cache_bytes / 8 && bytes <= device.cache_bytes;
}

// That of a variable which has no value yet has none.
inline void has_memory(Context&, const Handle& array, bool& has) { has = bool(array); }

// `kept_bytes` would like to stay on chip.
inline Grid for_crew(Context& context, int, unsigned most_threads, int64_t work, int64_t kept_bytes) {
  using namespace grids;
  constexpr int own_bytes = 8 << 10, padding = 1 << 10;
  const unsigned threads = imax(int64_t(power_of_two(pieces(work, 2), most_threads)), int64_t(warp_size));
  // One block needs no barrier through memory, which is worth a few more iterations for a thread.
  const int64_t blocks = work <= 4 * threads ? 1 : imin(pieces(work, threads), int64_t(context.multiprocessors()));
  Grid grid = {dim3(blocks), dim3(threads)};
  grid.is_crew = true;
  grid.most_shared_bytes = context.kept<Traits>().shared_bytes - own_bytes;
#ifdef M2C_EMULATOR
  grid.most_shared_bytes = Crew::emulated_chip_bytes;
#endif
  grid.shared_bytes = kept_bytes ? imin(kept_bytes / blocks + padding, int64_t(grid.most_shared_bytes)) : 0;
  return grid;
}

// `slots` are for its reductions.
inline Crew crew(Context& context, const Grid& grid, int slots = Crew::slots) {
  if (!grid.is_crew || grid.count() == 1) return {nullptr, nullptr, grid.shared_bytes, 0, 1, 0};
  const unsigned blocks = grid.count();
  const size_t shares = size_t(2) * slots * blocks * Crew::share_bytes;
  char* const memory = static_cast<char*>(context.scratch(shares + sizeof(unsigned)));
  context.zero(memory + shares, sizeof(unsigned));
  return {memory, reinterpret_cast<unsigned*>(memory + shares), grid.shared_bytes, 0, blocks, 0};
}

M2C_ON_DEVICE int crew_threads() { return blockDim.x; }
M2C_ON_DEVICE bool leads_crew() { return blockIdx.x == 0 && threadIdx.x == 0; }
M2C_ON_DEVICE int stretch_of(int count) { return (count + gridDim.x - 1) / gridDim.x; }
M2C_ON_DEVICE int start_of_stretch(int count) { return blockIdx.x * stretch_of(count) + threadIdx.x; }
M2C_ON_DEVICE int end_of_stretch(int count) { return min(int(blockIdx.x + 1) * stretch_of(count), count); }

// The two halves of a barrier. Release and acquire are lighter than two fences.
M2C_ON_DEVICE void signal_crew(Crew& crew) {
  __syncthreads();
  ++crew.barriers;
  if (crew.blocks == 1 || threadIdx.x != 0) return;
#ifdef M2C_EMULATOR
  atomicAdd(crew.arrivals, 1u);
#else
  asm volatile("red.release.gpu.global.add.u32 [%0], 1;" ::"l"(crew.arrivals) : "memory");
#endif
}

M2C_ON_DEVICE void wait_for_signals(const Crew& crew) {
  if (crew.blocks == 1) return;
  if (threadIdx.x == 0) {
    const unsigned all = crew.barriers * crew.blocks;
#ifdef M2C_EMULATOR
    while (int(*static_cast<volatile unsigned*>(crew.arrivals) - all) < 0) __nanosleep(0);
#else
    for (unsigned seen = all - 1; int(seen - all) < 0;) {
      asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(crew.arrivals) : "memory");
    }
#endif
  }
  __syncthreads();
}

M2C_ON_DEVICE void wait_for_crew(Crew& crew) {
  signal_crew(crew);
  wait_for_signals(crew);
}

// Reductions. Every block adds up all shares in one order, so all threads get the same bits.

M2C_ON_DEVICE char* block_shares(unsigned barriers, int slot) {
  __shared__ __align__(16) char shares[2][Crew::slots][Crew::share_bytes];
  return shares[barriers % 2][slot];
}

template <class T>
M2C_ON_DEVICE T* crew_shares(const Crew& crew, unsigned barriers, int slot) {
  if (gridDim.x == 1) return reinterpret_cast<T*>(block_shares(barriers, slot));
  return reinterpret_cast<T*>(crew.shares + (barriers % 2 * Crew::slots + slot) * gridDim.x * Crew::share_bytes);
}

template <class Operator, class T>
M2C_ON_DEVICE void offer_share(Operator combine, const Crew& crew, int slot, T value, T identity) {
  __shared__ T of_warp[warp_size];
  if (slot) __syncthreads();
  value = reduce_run(combine, value, warp_size);
  if (threadIdx.x % warp_size == 0) of_warp[threadIdx.x / warp_size] = value;
  __syncthreads();
  if (threadIdx.x >= warp_size) return;
  value = reduce_run(combine, threadIdx.x < blockDim.x / warp_size ? of_warp[threadIdx.x] : identity, warp_size);
  if (threadIdx.x == 0) crew_shares<T>(crew, crew.barriers, slot)[blockIdx.x] = value;
}

// After the barrier that follows the offers.
template <class Operator, class T>
M2C_ON_DEVICE T crew_total(Operator combine, const Crew& crew, int slot, T total) {
  const T* const shares = crew_shares<T>(crew, crew.barriers - 1, slot);
  if (gridDim.x == 1) return *shares;
  T* const result = reinterpret_cast<T*>(block_shares(0, slot));
  if (threadIdx.x < warp_size) {
    M2C_UNROLL(5)
    for (unsigned block = threadIdx.x; block < gridDim.x; block += warp_size) total = combine(total, shares[block]);
    total = reduce_run(combine, total, warp_size);
    if (threadIdx.x == 0) *result = total;
  }
  __syncthreads();
  return *result;
}

// Arrays. Every thread keeps the same books, for itself.

template <class T>
using Pointer = T*;

// For an array of which a thread touches only its own elements: the block's stretch moves to
// shared memory, if there is room.
template <class T>
M2C_ON_DEVICE T* onto_chip(Crew& crew, T* array, int count) {
#ifdef M2C_EMULATOR
  __shared__ __align__(16) char chip[Crew::emulated_chip_bytes];
#else
  extern __shared__ __align__(16) char chip[];
#endif
  const int bytes = (stretch_of(count) * int(sizeof(T)) + 15) / 16 * 16;
  if (bytes > crew.chip_bytes - crew.used_bytes) return array;
  const uintptr_t first = reinterpret_cast<uintptr_t>(chip + crew.used_bytes);
  T* const kept = reinterpret_cast<T*>(first - size_t(blockIdx.x) * stretch_of(count) * sizeof(T));
  crew.used_bytes += bytes;
  for (int at = start_of_stretch(count); at < end_of_stretch(count); at += blockDim.x) kept[at] = array[at];
  return kept;
}

template <class T>
struct Buffers {
  static constexpr int most = 8, bits = 8;

  T* each[most];
  uint64_t holders;  // `bits` for each
};

template <class T, class... Others>
M2C_ON_DEVICE Buffers<T> buffers(T* first, Others*... others) { return {{first, others...}, 0}; }

// A counted reference to one of the buffers.
template <class T>
struct Held {
  Buffers<T>* from = nullptr;
  T* data = nullptr;
  uint64_t one = 0;  // holder of that buffer

  Held() = default;
  M2C_ON_DEVICE Held(Buffers<T>* from, T* data, uint64_t one) : from(from), data(data), one(one) {
    if (from) from->holders += one;
  }
  M2C_ON_DEVICE Held(const Held& other) : Held(other.from, other.data, other.one) {}
  M2C_ON_DEVICE ~Held() {
    if (from) from->holders -= one;
  }
  M2C_ON_DEVICE void operator=(const Held& other) {
    if (other.from) other.from->holders += other.one;
    if (from) from->holders -= one;
    from = other.from, data = other.data, one = other.one;
  }
  M2C_ON_DEVICE T& operator[](int64_t at) const { return data[at]; }
};

template <class T>
M2C_ON_DEVICE void release(Held<T>& array) { array = Held<T>(); }

template <class T>
M2C_ON_DEVICE Held<T> moved(Held<T>& array) {
  const Held<T> taken = array;
  release(array);
  return taken;
}

// The compiler has seen to it that one is free.
template <class T>
M2C_ON_DEVICE Held<T> fresh(Buffers<T>& all) {
  int slot = 0;
  while (all.holders >> slot * all.bits & 0xff) ++slot;
  return {&all, all.each[slot], uint64_t(1) << slot * all.bits};
}

// Ahead of a write: copies a buffer that another variable holds too.
template <class T>
M2C_ON_DEVICE void own(Crew& crew, Held<T>& array, int count) {
  if ((array.from->holders & array.one * 0xff) == array.one) return;
  const Held<T> copy = fresh(*array.from);
  wait_for_crew(crew);
  for (int at = start_of_stretch(count); at < end_of_stretch(count); at += blockDim.x) copy[at] = array[at];
  wait_for_crew(crew);
  array = copy;
}

M2C_ON_DEVICE void move_element(int) {}

// Reads the element of every array before it writes any, as they may have changed places.
template <class T, class Array, class... Others>
M2C_ON_DEVICE void move_element(int at, T* home, const Array& array, const Others&... others) {
  const T value = array[at];
  move_element(at, others...);
  home[at] = value;
}

// Takes pairs of an argument of the kernel, and the array that is to end up in it.
template <class... Pairs>
M2C_ON_DEVICE void bring_home(int count, const Pairs&... pairs) {
  for (int at = start_of_stretch(count); at < end_of_stretch(count); at += blockDim.x) move_element(at, pairs...);
}

}  // namespace m2c
