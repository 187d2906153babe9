#include <radius.h>

kernel void blur(read_only image2d_t picture, global REAL *out) {
    local REAL column[8];
#ifndef FADE
    int spare;
#endif
    column[get_local_id(1)] = doubled(get_image_width(picture) + RADIUS + WIDTH);
    out[get_global_id(1) * 64 + get_global_id(0)] = column[0];
}
