// args: -cl-std=CL2.0 -Wno-unused-value
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
kernel void copy(read_only image2d_t in, write_only image2d_t out, read_write image3d_t volume, int mode) {
    int2 at = get_image_dim(out) - 1;
    write_imagef(out, at, read_imagef(in, nearest, at));
    write_imageui(out, at, read_imageui(in, CLK_FILTER_NEAREST, (float2)0.5f));
    write_imagei(volume, (int4)0, read_imagei(volume, (int4)1));
    read_imagef(out, at); // expect: error
    write_imagef(in, at, 0); // expect: error
    read_imagef(in, 1.0f, at); // expect: error
    read_imagef(in, mode, at);
    read_imagef(volume, at); // expect: error
}
