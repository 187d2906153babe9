// args: -cl-std=CL2.0 -Wno-unused-value
kernel void parent(global int *out) {
    queue_t queue = get_default_queue();
    ndrange_t range = ndrange_1D(64, 8);
    clk_event_t events[2], done = CLK_NULL_EVENT;
    void (^plain)(void) = ^{ out[0] = 1; };
    void (^tiled)(local void *) = ^(local void *tile) { out[1] = 1; };
    enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, range, plain);
    enqueue_kernel(queue, 0, range, tiled, 256u);
    enqueue_kernel(queue, 0, range, 2, events, &done, plain);
    enqueue_kernel(queue, 0, range, 0, NULL, NULL, tiled, get_kernel_work_group_size(tiled));
    release_event(done);
    out[2] = get_kernel_sub_group_count_for_ndrange(range, plain);
    enqueue_kernel(queue, 0, range); // expect: error
    enqueue_kernel(out, 0, range, plain); // expect: error
    enqueue_kernel(queue, 0, 64, plain); // expect: error
    enqueue_kernel(queue, 0, range, tiled); // expect: error
    enqueue_kernel(queue, 0, range, tiled, 1.5f); // expect: error
    enqueue_kernel(queue, 0, range, ^(global int *p) {}, 4u); // expect: error
    enqueue_kernel(queue, 0, range, 1, out, NULL, plain); // expect: error
    get_kernel_work_group_size(out); // expect: error
}
