// args: -cl-std=CL3.0 -cl-ext=-all -Wno-unused-value
void minimal(global atomic_int *count, local float *shared, float own) {
    atomic_fetch_add_explicit(count, 1, memory_order_relaxed, memory_scope_work_group);
    fract(own, shared);
    fract(own, &own);
    atomic_fetch_add(count, 1); // expect: error
    atomic_load_explicit(count, memory_order_relaxed); // expect: error
    memory_order_seq_cst; // expect: error
    work_group_any(1); // expect: error
    get_sub_group_id(); // expect: error
}
