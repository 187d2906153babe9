// args: -cl-std=CL2.0 -Wno-unused-value -Wno-unused-comparison -Wno-tautological-compare
constant sampler_t nearest = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP;
void sample(sampler_t), await(event_t), enqueue(queue_t), plain(void);
void samplers(read_only image2d_t image, write_only image2d_t output, sampler_t sampler, int n) {
    sample(nearest), sample(sampler), sample(CLK_FILTER_LINEAR), read_imagef(image, nearest, (int2)(0));
    sampler_t copy = sampler;
    sampler_t wide = 16l; // expect: error
    sampler_t real = 1.0f; // expect: error
    sample(1.0f); // expect: error
    sampler = nearest; // expect: error
    sampler | 1; // expect: error
    &sampler; // expect: error
    (int)sampler; // expect: error
    n = sampler; // expect: error
    image = image; // expect: error
    image == image; // expect: error
    &image; // expect: error
    image[0]; // expect: error
    image.width; // expect: error
}
void events(event_t event, queue_t queue, clk_event_t done, int n) {
    event_t none = 0;
    queue_t nowhere = 0;
    await(0), await((event_t)0), enqueue(0), event = none, queue = 0;
    queue == 0, queue == nowhere, done == done, done != CLK_NULL_EVENT;
    await(1); // expect: error
    await(n); // expect: error
    (event_t)1; // expect: error
    event = 0; // expect: error
    event == event; // expect: error
    done == 0; // expect: error
    enqueue(1); // expect: error
    queue == 1; // expect: error
    queue + 1; // expect: error
}
void atomics(global atomic_int *counter, read_only pipe int input, int n) {
    atomic_load(&counter[1]);
    *counter = 1; // expect: error
    n = *counter; // expect: error
    *counter + 1; // expect: error
    *counter += 1; // expect: error
    (*counter)++; // expect: error
    input == input; // expect: error
    &input; // expect: error
}
void functions(int n) {
    plain; // expect: error
    &plain; // expect: error
    (plain)(); // expect: error
    (void)sin; // expect: error
    unknown(n); // expect: error
}
void blocks(int n) {
    int (^const first)(void) = ^{ return n; };
    int (^const second)(void) = ^{ return first(); }; // expect: error
    first == second; // expect: error
    !first; // expect: error
    n ? first : second; // expect: error
    ^{ n = 1; }; // expect: error
    ^{ &n; }; // expect: error
}
