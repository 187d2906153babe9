#include "particle.h"

kernel void heights(global const Particle *particles, float3 up, global float *result) {
    size_t i = get_global_id(0);
    result[i] = dot(particles[i].position, up);
}
