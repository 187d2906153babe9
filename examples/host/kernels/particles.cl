#include "particle.h"

typedef struct {
    float seconds;
    float3 wind;
} Tick;

kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
void advance(global Particle *particles, Tick tick, uint count) {
    size_t i = get_global_id(0);
    if (i < count)
        particles[i].position += (particles[i].velocity + tick.wind) * tick.seconds;
}
