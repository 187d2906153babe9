// args: -cl-std=CL2.0
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
typedef struct { int row, rows; } Slice;

static size_t me(void) { return get_local_id(0); }
static int twice(int n) { return 2 * n; }
static int is_first(void) { if (me() == 0) return 1; return 0; }
static void locate(int *row) { *row = get_global_id(0); }
static void fill(Slice *slice) { slice->row = me(); slice->rows = 8; }
static void rounds(int count) { for (int i = 0; i < count; i++) SYNC; }
static void relay(int count) { rounds(count + 1); }

kernel void early_return(int n) {
    if (get_global_id(0) >= n) return;
    SYNC; // expect: warning divergent-barrier
}
kernel void both_arms(void) {
    if (me() & 1) SYNC; // expect: warning divergent-barrier
    else SYNC; // expect: warning divergent-barrier
}
kernel void through_memory(global int *flags) {
    if (flags[me()]) SYNC; // expect: warning divergent-barrier
}
kernel void through_control(void) {
    int wanted = 0;
    if (me() > 3) wanted = 1;
    if (wanted) SYNC; // expect: warning divergent-barrier
}
kernel void through_calls(void) {
    if (twice(me()) < 8) SYNC; // expect: warning divergent-barrier
    if (is_first()) SYNC; // expect: warning divergent-barrier
    int row;
    locate(&row);
    if (row) SYNC; // expect: warning divergent-barrier
    Slice slice;
    fill(&slice);
    if (slice.row) SYNC; // expect: warning divergent-barrier
    relay(me()); // expect: warning divergent-barrier
}
kernel void own_trip_count(int n) {
    for (int i = me(); i < n; i += 64) SYNC; // expect: warning divergent-barrier
}
kernel void next_round(int n) {
    int limit = 4;
    for (int i = 0; i < n; i++) {
        if (limit > 2) SYNC; // expect: warning divergent-barrier
        limit = me();
    }
}
kernel void break_after(int n) {
    for (int i = 0; i < n; i++) {
        SYNC; // expect: warning divergent-barrier
        if (i == me()) break;
    }
}
kernel void skipped_round(int n) {
    for (int i = 0; i < n; i++) {
        if (i == me()) continue;
        SYNC; // expect: warning divergent-barrier
    }
}
kernel void tested_last(void) {
    int left = me();
    do SYNC; // expect: warning divergent-barrier
    while (left--);
}
kernel void return_in_loop(int n) {
    for (int i = 0; i < me(); i++)
        if (n) return;
    SYNC; // expect: warning divergent-barrier
}
kernel void cases(void) {
    switch (me()) {
    case 0: SYNC; // expect: warning divergent-barrier
    }
}
kernel void jumped_over(void) {
    if (me()) goto done;
    SYNC; // expect: warning divergent-barrier
done:
    SYNC;
}
kernel void collectives(global int *out, local int *tile) {
    out[0] = me() && work_group_any(1); // expect: warning divergent-barrier
    if (work_group_scan_inclusive_add(1) < 4)
        async_work_group_copy(tile, out, 4, 0); // expect: warning divergent-barrier
}
