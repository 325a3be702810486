// The patches of m2cuda/patches.h, and the runs of columns.h. A "warp" is any 32 threads in a row.

int lane_in_warp<>(void) { return thread_x<>() & 31; }
int warp_in_block<>(void) { return thread_x<>() >> 5; }
int first_of_patch_x<>(int tile, int size) { return tile + lane_in_warp<>() * size; }
int first_of_patch_y<>(int tile, int size) { return tile + warp_in_block<>() * size; }

bool is_below<>(int position, int extent) { return (uint)position < (uint)extent; }
int wrapped<>(int position, int period) { return period == 0 || is_below<>(position, period) ? position : floor_rest<int>(position, period); }
int after<>(int position, int steps, int period) { return period && position + steps >= period ? position + steps - period : position + steps; }

// A row that starts at a multiple of `run` elements moves in the widest accesses.
#define run<T, X> (X * sizeof(T) <= 16 ? X : (int)(16 / sizeof(T)))

typedef union { T e[X]; uint4 sixteens[(X * sizeof(T) + 15) / 16]; uint2 eight; uint four; } Row<T, X>;

void load_row<T, X, Space>(T* to, Space const T* from) {
  Row<T, X> row;
  #pragma unroll
  for (int k = 0; k < X * sizeof(T) / 16; ++k) row.sixteens[k] = ((Space const uint4*)from)[k];
  if (X * sizeof(T) == 8) row.eight = *(Space const uint2*)from;
  if (X * sizeof(T) == 4) row.four = *(Space const uint*)from;
  #pragma unroll
  for (int x = 0; x < X; ++x) to[x] = X * sizeof(T) < 4 ? from[x] : row.e[x];
}

void store_row<T, X, Space>(Space T* to, const T* from) {
  Row<T, X> row;
  #pragma unroll
  for (int x = 0; x < X; ++x) {
    row.e[x] = from[x];
    if (X * sizeof(T) < 4) to[x] = from[x];
  }
  #pragma unroll
  for (int k = 0; k < X * sizeof(T) / 16; ++k) ((Space uint4*)to)[k] = row.sixteens[k];
  if (X * sizeof(T) == 8) *(Space uint2*)to = row.eight;
  if (X * sizeof(T) == 4) *(Space uint*)to = row.four;
}

Small<T, X * Y> load_patch<T, X, Y, Inside>(global const T* array, int i, int rows, int x_period, int j, int columns,
                                            int y_period, int k, int pages, int z_period) {
  Small<T, X * Y> patch = {{(T)0}};
  if (Inside) x_period = y_period = 0;
  i = wrapped<>(i, x_period), j = wrapped<>(j, y_period), k = wrapped<>(k, z_period);
  if (!is_below<>(k, pages)) return patch;
  global const T* const page = array + (long)rows * columns * k;
  if ((Inside || (i >= 0 && i + X <= rows)) && (uint)(rows | i) % run<T, X> == 0) {
    #pragma unroll
    for (int y = 0; y < Y; ++y) {
      const int column = after<>(j, y, y_period);
      if (Inside || is_below<>(column, columns)) load_row<T, X, global>(patch.e + X * y, page + (long)rows * column + i);
    }
    return patch;
  }
  #pragma unroll
  for (int at = 0; at < X * Y; ++at) {
    const int row = after<>(i, at % X, x_period), column = after<>(j, at / X, y_period);
    if (Inside || (is_below<>(row, rows) && is_below<>(column, columns))) patch.e[at] = page[(long)rows * column + row];
  }
  return patch;
}

void store_patch<T, X, Y>(global T* array, Small<T, X * Y> patch, int i, int rows, int x_own, int x_owned, int j,
                          int columns, int y_own, int y_owned, int k, int pages, int z_own, int z_owned) {
  if (!is_below<>(i - x_own, x_owned) || !is_below<>(k - z_own, clamp(pages - z_own, 0, z_owned))) return;
  global T* const first = array + (long)rows * ((long)columns * k + j) + i;
  const int mine = clamp(columns - y_own, 0, y_owned);
  if (i + X <= rows && rows % run<T, X> == 0) {
    #pragma unroll
    for (int y = 0; y < Y; ++y) {
      if (is_below<>(j + y - y_own, mine)) store_row<T, X, global>(first + (long)rows * y, patch.e + X * y);
    }
    return;
  }
  #pragma unroll
  for (int at = 0; at < X * Y; ++at) {
    if (i + at % X < rows && is_below<>(j + at / X - y_own, mine)) first[(long)rows * (at / X) + at % X] = patch.e[at];
  }
}

int offset<>(uint i, uint rows, uint j, uint columns, uint k) { return (int)(i + rows * j + rows * columns * k); }

Small<T, X * Y> load_plane<T, X, Y>(global const T* array, int i, int rows, int x_period, int j, int columns,
                                    int y_period, int k, int pages, int z_period) {
  Small<T, X * Y> patch = {{(T)0}};
  i = wrapped<>(i, x_period), j = wrapped<>(j, y_period), k = wrapped<>(k, z_period);
  #pragma unroll
  for (int at = 0; at < X * Y; ++at) {
    const int row = after<>(i, at % X, x_period), column = after<>(j, at / X, y_period);
    global const T* const line = array + offset<>(x_period ? 0 : i, rows, column, columns, k);
    if (is_below<>(row, rows) & is_below<>(column, columns) & is_below<>(k, pages)) patch.e[at] = line[x_period ? row : at % X];
  }
  return patch;
}

#define store_plane<T, X, Y> store_patch<T, X, Y>

void offer_rows<T, X, Y, Below, Above>(local T* edges, Small<T, X * Y> patch) {
  local T* const mine = edges + (warp_in_block<>() * (Below + Above) * 32 + lane_in_warp<>()) * X;
  #pragma unroll
  for (int row = 0; row < Below + Above; ++row) {
    store_row<T, X, local>(mine + row * 32 * X, patch.e + X * (row < Below ? Y - Below + row : row - Below));
  }
}

void swap_sides<T, X, 0, 0, Threads>(T* rows, int count, local T* sides) {}

// Swaps the columns at the sides of `count` rows with the neighbours along x, through `sides`.
void swap_sides<T, X, Left, Right, Threads>(T* rows, int count, local T* sides) {
  const int thread = thread_x<>(), width = Left + X + Right;
  #pragma unroll
  for (int k = 0; k < count * (Left + Right); ++k) {
    const int x = k % (Left + Right);
    sides[k * Threads + thread] = rows[k / (Left + Right) * width + (x < Left ? X + x : x)];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  #pragma unroll
  for (int k = 0; k < count * (Left + Right); ++k) {
    const int x = k % (Left + Right), other = (x < Left ? thread - 1 : thread + 1) & (Threads - 1);
    rows[k / (Left + Right) * width + (x < Left ? x : X + x)] = sides[k * Threads + other];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

// `N` is the size of the result, and `sides` has room for so many `Rows` at once.
Small<T, N> around<T, X, Y, Left, Right, Below, Above, Corners, N, Threads, Rows>(
    Small<T, X * Y> patch, local ulong* sides, local const void* edges) {
  const int width = Left + X + Right;
  Small<T, N> wide = {{(T)0}};
  #pragma unroll
  for (int y = -Below; y < Y + Above; ++y) {
    T* const row = wide.e + width * (y + Below) + Left;
    if (y >= 0 && y < Y) {
      #pragma unroll
      for (int x = 0; x < X; ++x) row[x] = patch.e[X * y + x];
    } else {
      const int warp = y < 0 ? max(warp_in_block<>() - 1, 0) : min(warp_in_block<>() + 1, Threads / 32 - 1);
      const int offered = warp * (Below + Above) + Below + (y < 0 ? y : y - Y);
      load_row<T, X, local>(row, (local const T*)edges + (offered * 32 + lane_in_warp<>()) * X);
    }
  }
  const int end = Below + Y + Corners * Above;
  #pragma unroll
  for (int y = Corners ? 0 : Below; y < end; y += Rows) {
    swap_sides<T, X, Left, Right, Threads>(wide.e + width * y, y + Rows < end ? Rows : end - y, (local T*)sides);
  }
  return wide;
}

Small<T, N> load_run<T, N, Aligned>(global const T* array, int first, int count) {
  Small<T, N> values = {{(T)0}};
  if (count >= N && (Aligned || (uint)first % run<T, N> == 0)) {
    load_row<T, N, global>(values.e, array + first);
    return values;
  }
  #pragma unroll
  for (int k = 0; k < N; ++k) {
    if (k < count) values.e[k] = array[first + k];
  }
  return values;
}

void store_run<T, N, Aligned>(global T* array, int first, int count, Small<T, N> values) {
  if (count >= N && (Aligned || (uint)first % run<T, N> == 0)) {
    store_row<T, N, global>(array + first, values.e);
    return;
  }
  #pragma unroll
  for (int k = 0; k < N; ++k) {
    if (k < count) array[first + k] = values.e[k];
  }
}
