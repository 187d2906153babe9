// args: -cl-std=CL2.0
// Where the sizes show that a group decides as one, and where they just fail to.
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
#define WIDE(x, y) __attribute__((reqd_work_group_size(x, y, 1)))

static void strided(int first, int end) { for (int i = first; i < 256; i += 64) SYNC; }
static void own_ids(void) { for (int i = get_local_id(0); i < 128; i += 64) SYNC; }

WIDE(64, 1) kernel void strides(void) {
    for (int i = get_local_id(0); i < 256; i += 64) SYNC;
    for (int i = get_local_id(0); i <= 255; i += get_local_size(0)) SYNC;
    for (int i = 255 - get_local_id(0); i >= 0; i -= 64) SYNC;
    for (int i = get_local_id(0); i < 250; i += 64) SYNC; // expect: warning divergent-barrier
    for (int i = get_local_id(0); i < 256; i += 48) SYNC; // expect: warning divergent-barrier
    own_ids();
    strided(get_local_id(0), 0);
    strided(get_local_id(0) + 1, 0); // expect: warning divergent-barrier
}
WIDE(64, 1) kernel void whole_groups(int n) {
    size_t id = get_global_id(0);
    if (id < 128) SYNC;
    if (id < n * 64) SYNC;
    if (id < (n & ~63)) SYNC;
    if (id >> 6 & 1) SYNC;
    if (id & 64) SYNC;
    if (id % 256 < 192) SYNC;
    if (get_local_id(0) == 64) SYNC;
    if (id <= 128) SYNC; // expect: warning divergent-barrier
    if (id < n * 32) SYNC; // expect: warning divergent-barrier
    if (id & 32) SYNC; // expect: warning divergent-barrier
    if (get_local_id(0) == 63) SYNC; // expect: warning divergent-barrier
    if (get_local_id(0) - 1 < 64) SYNC; // expect: warning divergent-barrier
}
WIDE(16, 16) kernel void rows(void) {
    int flat = get_local_id(1) * 16 + get_local_id(0);
    for (int i = flat; i < 1024; i += 256) SYNC;
    if (get_local_linear_id() < 256) SYNC;
    if (flat / 16) SYNC; // expect: warning divergent-barrier
}
WIDE(64, 1) kernel void assumed(int n, int m, int other) {
    __builtin_assume(n == 1024 && m % 64 == 0);
    if (get_global_id(0) < n) SYNC;
    if (get_global_id(0) < m) SYNC;
    if (get_global_id(0) < other) SYNC; // expect: warning divergent-barrier
}
kernel void any_size(int tiles) {
    int size = get_local_size(0);
    for (int i = get_local_id(0); i < tiles * size; i += size) SYNC;
    for (size_t i = get_global_id(0); i < 4 * get_global_size(0); i += get_global_size(0)) SYNC;
    for (int i = get_local_id(0); i < tiles; i += size) SYNC; // expect: warning divergent-barrier
}
