// Where groups are too few to fill the device, several blocks make one group: a team.
// They stand along y in the grid, and are launched together, so they may wait for one another.
#pragma once

#include "reduce.h"

namespace m2c {

struct Team {
  static constexpr int share_bytes = 16;

  char* shares;
  unsigned* arrivals;  // for each team, at all its barriers so far
};

// `lanes` threads of a block share each iteration's inner loop, of `accesses` steps.
inline Grid in_teams(Context& context, Grid grid, unsigned lanes, int64_t accesses) {
  constexpr int least_steps = 16;  // for a thread: fewer would not pay for the barriers
  if (!grid) return grid;
  const int64_t room = grids::capacity(context) / block_size / grid.blocks.x;
  grid.blocks.y = unsigned(imax(imin(room, accesses / (lanes * least_steps)), int64_t(1)));
  grid.is_cooperative = true;
  return grid;
}

M2C_OUT_OF_LINE inline Grid in_teams_x(Context& context, Grid grid, int width, int64_t length) {
  return grid.threads.y > 1 ? grid : in_teams(context, grid, grid.threads.x, length / width);
}

// A narrow block shares the ends of its accesses with its neighbours, and memory sends those twice.
// With much to read it is made wider, and a larger team makes up for its height.
M2C_OUT_OF_LINE inline Grid in_teams_y(Context& context, Grid grid, int width, int64_t length) {
  constexpr unsigned widest = 128, least_blocks = 8;
  constexpr int much = 128;  // accesses, for each thread of the device
  static_assert(widest <= block_size, "a block keeps its number of threads");
  const double accesses = double(grid.blocks.x) * grid.threads.x * length;
  const bool is_much = accesses >= much * grids::capacity(context);
  while (is_much && grid.threads.x < widest && grid.blocks.x >= least_blocks) {
    grid.threads = dim3(2 * grid.threads.x, grid.threads.y / 2);
    grid.blocks.x = unsigned(grids::pieces(grid.blocks.x, 2));
  }
  return in_teams(context, grid, grid.threads.y, length / width);
}

M2C_OUT_OF_LINE inline Team team(Context& context, const Grid& grid) {
  if (grid.blocks.y == 1) return {};
  const size_t shares = grid.count() * grid.threads.x * Team::share_bytes;
  const size_t arrivals = grid.blocks.x * sizeof(unsigned);
  char* const memory = static_cast<char*>(context.scratch(shares + arrivals));
  check(cudaMemsetAsync(memory + shares, 0, arrivals, context.stream()));
  return {memory, reinterpret_cast<unsigned*>(memory + shares)};
}

M2C_ON_DEVICE void wait_for_team(const Team& team) {
  __syncthreads();
  if (gridDim.y == 1) return;
  if (thread_in_block() == 0) {
    volatile unsigned* const arrivals = team.arrivals + blockIdx.x;
    __threadfence();
    const unsigned mine = atomicAdd(team.arrivals + blockIdx.x, 1u);
    const unsigned all = (mine / gridDim.y + 1) * gridDim.y;
    while (*arrivals < all) __nanosleep(20);
    __threadfence();
  }
  __syncthreads();
}

// The lane's part of what the blocks of a team have found for the block's group number `group`.
template <class Operator, class T>
__attribute__((noinline)) __device__ T exchange(Operator combine, T value, T total, Team team,
                                                unsigned group, unsigned lane, unsigned lanes) {
  // Other teams may be at a reduction of another type, so a share has one size for all.
  const size_t first = size_t(blockIdx.x * blockDim.x + group) * gridDim.y * Team::share_bytes;
  T* const shares = reinterpret_cast<T*>(team.shares + first);
  if (lane == 0) shares[blockIdx.y] = value;
  wait_for_team(team);
  for (unsigned block = lane; block < gridDim.y; block += lanes) total = combine(total, shares[block]);
  wait_for_team(team);
  return total;
}

template <class Operator, class T>
M2C_ON_DEVICE T reduce_team_x(Operator combine, T value, T identity, const Team& team) {
  value = reduce_group_x(combine, value);
  if (gridDim.y == 1) return value;
  return reduce_group_x(combine, exchange(combine, value, identity, team, 0, threadIdx.x, blockDim.x));
}

template <class Operator, class T>
M2C_ON_DEVICE T reduce_team_y(Operator combine, T value, T identity, const Team& team) {
  value = reduce_group_y(combine, value);
  if (gridDim.y == 1) return value;
  const T part = exchange(combine, value, identity, team, threadIdx.x, threadIdx.y, blockDim.y);
  return reduce_group_y(combine, part);
}

}  // namespace m2c
