#pragma once

#define GROUP_SIZE 4

// A `float3` takes 16 bytes and starts at a multiple of 16, so this is 48 bytes, not 32.
typedef struct {
    uint id;
    float3 position;
    float3 velocity;
} Particle;
