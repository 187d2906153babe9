// args: -cl-std=CL2.0 -Wno-unused-value -Wno-unused-comparison
constant sampler_t nearest = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP;
void sample(sampler_t), await(event_t), enqueue(queue_t), plain(void);
void samplers(read_only image2d_t image, write_only image2d_t output, sampler_t sampler, int n) {
    sample(nearest), sample(sampler), sample(CLK_FILTER_LINEAR), read_imagef(image, nearest, (int2)(0));
    sampler_t copy = sampler;
    sampler_t wide = 16l;
    sampler_t real = 1.0f;
    sample(1.0f);
    sampler = nearest;
    sampler | 1;
    &sampler;
    (int)sampler;
    n = sampler;
    image = image;
    image == image;
    &image;
    image[0];
    image.width;
}
void events(event_t event, queue_t queue, clk_event_t done, int n) {
    event_t none = 0;
    queue_t nowhere = 0;
    await(0), await((event_t)0), enqueue(0), event = none, queue = 0;
    queue == 0, queue == nowhere, done == done, done != CLK_NULL_EVENT;
    await(1);
    await(n);
    (event_t)1;
    event = 0;
    event == event;
    enqueue(1);
    queue == 1;
    queue + 1;
}
void atomics(global atomic_int *counter, read_only pipe int input, int n) {
    atomic_load(&counter[1]);
    *counter = 1;
    n = *counter;
    *counter + 1;
    *counter += 1;
    (*counter)++;
    input == input;
    &input;
}
void functions(int n) {
    plain;
    &plain;
    (plain)();
    (void)sin;
    unknown(n);
}
void blocks(int n) {
    int (^const first)(void) = ^{ return n; };
    int (^const second)(void) = ^{ return first(); };
    first == second;
    !first;
    n ? first : second;
    ^{ n = 1; };
    ^{ &n; };
}
