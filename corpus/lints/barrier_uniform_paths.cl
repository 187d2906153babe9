// args: -cl-std=CL2.0 -Wno-data-race -Wno-barrier-fence
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
typedef struct { int row, rows; } Slice;

static size_t me(void) { return get_local_id(0); }
static int second(int first, int other) { return other; }
static void store_if_inside(global int *out, int n) { if (me() >= n) return; out[me()] = 0; }
static void fill(Slice *slice) { slice->row = me(); slice->rows = 8; }
static void rounds(int count, int mine) { for (int i = 0; i < count; i++) SYNC; }

kernel void reconverged(global int *out, int n) {
    if (me() < n) out[me()] = 1;
    SYNC;
    for (int i = me(); i < n; i += 64) if (out[i]) break;
    SYNC;
    switch (me()) { case 0: out[0] = 0; break; default: break; }
    SYNC;
    store_if_inside(out, n);
    SYNC;
    if (me()) return;
}
kernel void overwritten(int n) {
    int i = me();
    if (i == 0) for (i = 0; i < n; i++) {}
    for (i = 0; i < n; i++) SYNC;
}
kernel void skipped_after(global int *out, int n) {
    for (int i = 0; i < n; i++) {
        SYNC;
        if (out[i]) break;
        if (i == me()) continue;
        out[me()]++;
    }
}
kernel void shared_verdict(global int *out) {
    local int is_done;
    if (me() == 0) is_done = out[get_global_id(0)];
    SYNC;
    if (is_done) SYNC;
    if (work_group_any(out[me()])) SYNC;
}
kernel void through_calls(int n) {
    if (second(me(), n)) SYNC;
    rounds(n, me());
    Slice slice;
    fill(&slice);
    if (slice.rows) SYNC;
    if (sizeof(me()) > 4) SYNC;
}
kernel void group_arithmetic(int n) {
    size_t id = get_global_id(0);
    if (id - me() >= n) return;
    if (id / get_local_size(0) >= n) return;
    if ((id + 1024) / (get_local_size(0) * get_local_size(1)) >= n) return;
    SYNC;
}
kernel void other_arm(int n) {
    if (n) {
        if (me()) return;
        return;
    }
    SYNC;
}
kernel void once(global int *out) {
    do {
        SYNC;
        if (me()) break;
        out[0] = 0;
    } while (0);
}
kernel void a_row_for_each_group(local int *sums, int rows) {
    if (get_global_id(1) >= rows) return;
    sums[me()] = 0;
    SYNC;
}
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void known_size(int n) {
    if (get_global_id(0) / 128 >= n || get_global_id(1) >= n) return;
    if (get_local_id(0) < 64) SYNC;
}
kernel void lone_work_item(global int *in) {
    int size = get_local_size(0);
    int total = size == 1 ? in[get_global_id(0)] : in[get_group_id(0)];
    if (size > 1) total++;
    else total = in[get_global_id(0)];
    if (total) SYNC;
}
