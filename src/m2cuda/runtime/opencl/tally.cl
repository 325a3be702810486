// The scatter-adds of m2cuda/tally.h. Only integers have atomic operations, so the others retry.

#define swap_if<uint> atomic_cmpxchg
#define swap_if<ulong> atom_cmpxchg
#define swap<uint> atomic_xchg
#define swap<ulong> atom_xchg

void combine_atomically<wrapping_add, I, Space>(Space I* place, I value) { atom_add((volatile Space U*)place, (U)value); }

void combine_atomically<add, C, Space>(Space C* place, C value) {
  combine_atomically<add, F, Space>((Space F*)place, value.x);
  combine_atomically<add, F, Space>((Space F*)place + 1, value.y);
}

// A thread takes the sum out, adds to it and puts it back, and goes on with whatever that displaced.
// So the terms of many threads merge in a few rounds, where with `swap_if` only one wins each round.
void add_by_swaps<T>(volatile global U* word, T value) {
  const U nothing = as_##U(-(T)0);
  for (U held = as_##U(value); held != nothing;) {
    held = swap<U>(word, as_##U(as_##T(swap<U>(word, nothing)) + as_##T(held)));
  }
}

void combine_atomically<add, F, global>(global F* place, F value) { add_by_swaps<F>((volatile global void*)place, value); }

void combine_atomically<Op, T, Space>(Space T* place, T value) {
  volatile Space U* const word = (volatile Space U*)place;
  for (U seen = *word;;) {
    const U found = swap_if<U>(word, seen, as_##U(Op<T>(as_##T(seen), value)));
    if (found == seen) return;
    seen = found;
  }
}

void tally<Op, T>(global T* array, long at, T value) { combine_atomically<Op, T, global>(array + at, value); }

int copies<Room>(long size) {
  return 32 * size <= Room ? 32 : 16 * size <= Room ? 16 : 8 * size <= Room ? 8 : 4 * size <= Room ? 4 : 2 * size <= Room ? 2 : 1;
}

int own_bin<Room>(long size, int at) { return at * copies<Room>(size) + (thread_in_block<>() & (copies<Room>(size) - 1)); }

// The last parameter says whether the bins count the terms.
typedef T Bin<T, 0>;
typedef uint Bin<T, 1>;

T empty_bin<T, 0>(T unit) { return unit; }
uint empty_bin<T, 1>(T unit) { return 0; }
void add_to_bin<Op, T, 0>(local T* bin, T value) { combine_atomically<Op, T, local>(bin, value); }
void add_to_bin<Op, T, 1>(local uint* bin, T value) { atomic_inc(bin); }
T two_bins<Op, T, 0>(T a, T b) { return Op<T>(a, b); }
uint two_bins<Op, T, 1>(uint a, uint b) { return a + b; }
void hand_in<Op, T, 0>(global T* array, int at, T bin, T unit) { tally<Op, T>(array, at, bin); }
void hand_in<Op, T, 1>(global T* array, int at, uint bin, T unit) { if (bin) tally<Op, T>(array, at, (T)bin * unit); }

void open_bins<Op, T, Room, Counts>(global T* array, local Bin<T, Counts>* bins, long size, T unit) {
  const int used = size > Room ? 0 : size * copies<Room>(size);
  for (int at = thread_in_block<>(); at < used; at += block_size<>) bins[at] = empty_bin<T, Counts>(unit);
  barrier(CLK_LOCAL_MEM_FENCE);
}

void tally_in_bins<Op, T, Room, Counts>(global T* array, local Bin<T, Counts>* bins, long size, long at, T value) {
  if (size > Room) {
    tally<Op, T>(array, at, value);
  } else {
    add_to_bin<Op, T, Counts>(bins + own_bin<Room>(size, at), value);
  }
}

void close_bins<Op, T, Room, Counts>(global T* array, local Bin<T, Counts>* bins, long size, T unit) {
  barrier(CLK_LOCAL_MEM_FENCE);
  const int count = copies<Room>(size);
  for (int at = thread_in_block<>(); at < size && size <= Room; at += block_size<>) {
    Bin<T, Counts> bin = bins[at * count + (at & (count - 1))];
    for (int k = 1; k < count; ++k) bin = two_bins<Op, T, Counts>(bin, bins[at * count + ((at + k) & (count - 1))]);
    hand_in<Op, T, Counts>(array, at, bin, unit);
  }
}
