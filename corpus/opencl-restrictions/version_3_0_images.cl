// args: -cl-std=CL3.0 -cl-ext=-all,+__opencl_c_images
void reads(image2d_t a, sampler_t b, read_only image3d_t c);
void reads_and_writes(read_write image2d_t a); // expect: error
void writes_3d(write_only image3d_t a); // expect: error
void depth(image2d_depth_t a);
void multisampled(image2d_msaa_t a); // expect: error
