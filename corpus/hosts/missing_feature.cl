// args: --profile=cl30-minimal
// Each feature that the device lacks is one error, however often it is used.
constant sampler_t nearest = CLK_FILTER_NEAREST; // expect: error
kernel void copy(read_only image2d_t from, write_only image2d_t to) {
    write_imagef(to, (int2)(0), read_imagef(from, nearest, (int2)(0)));
    double2 pair; // expect: error
    double single;
    undeclared(); // expect: error
}
