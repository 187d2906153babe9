// args: -cl-std=CL1.2
typedef struct { half gain; } Sample;
kernel void lanes(global size_t *out, int4 quad) { out[0] = ({ quad[1]; }); }
