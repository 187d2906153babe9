// args: -cl-std=CL1.2 -Wall -Wextra
// One pass of a separable Gaussian blur. Each work-group copies its stretch of a row, with an apron
// on either side, into local memory, and then every work-item sums its own window.

#define RADIUS 4
#define TILE 64

typedef struct {
    float3 tint;
    float weights[2 * RADIUS + 1];
} Filter;

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel __attribute__((reqd_work_group_size(TILE, 1, 1)))
void blur_rows(read_only image2d_t source, write_only image2d_t target, constant Filter *filter) {
    local float4 row[TILE + 2 * RADIUS];
    const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    const int column = get_local_id(0);

    for (int i = column; i < TILE + 2 * RADIUS; i += TILE)
        row[i] = read_imagef(source, nearest, pixel + (int2)(i - column - RADIUS, 0));
    barrier(CLK_LOCAL_MEM_FENCE);

    float4 sum = 0.0f;
    for (int i = 0; i <= 2 * RADIUS; i++)
        sum += filter->weights[i] * row[column + i];
    sum.xyz = clamp(sum.xyz * filter->tint, 0.0f, 1.0f);

    if (all(pixel < get_image_dim(target)))
        write_imagef(target, pixel, sum);
}
