/* What ../src/main.rs does, in C. From the folder above:
 *     rcfe reflect --format=c kernels/particles.cl kernels/survey.cl > program.h
 *     cc -I. c/main.c -lOpenCL && ./a.out */

#define CL_TARGET_OPENCL_VERSION 120
#include <stdio.h>
#include <stdlib.h>

#include "program.h"

enum { COUNT = 8 };

static void require(cl_int status) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d\n", status);
        exit(EXIT_FAILURE);
    }
}

static cl_kernel build(cl_context context, const char *source, const char *options, const char *name) {
    cl_int status;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    require(status);
    require(clBuildProgram(program, 0, NULL, options, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, name, &status);
    require(status);
    return kernel;
}

int main(void) {
    cl_platform_id platform;
    cl_device_id device;
    cl_int status;
    require(clGetPlatformIDs(1, &platform, NULL));
    require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    require(status);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    require(status);

    Particle all[COUNT];
    cl_float measured[COUNT];
    for (cl_uint id = 0; id < COUNT; id++)
        all[id] = (Particle){.id = id, .position = {{id, 0, 0}}, .velocity = {{0, 2, id}}};
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof all, all, &status);
    require(status);
    cl_mem result = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof measured, NULL, &status);
    require(status);

    const size_t count = COUNT, group_size = GROUP_SIZE;
    cl_kernel advance = build(context, particles_source(), particles_options(), "advance");
    require(advance_set_arguments(advance, buffer, (Tick){.seconds = 0.5f, .wind = {{4, 0, 0}}}, COUNT));
    require(clEnqueueNDRangeKernel(queue, advance, 1, NULL, &count, &group_size, 0, NULL, NULL));
    cl_kernel heights = build(context, survey_source(), survey_options(), "heights");
    require(heights_set_arguments(heights, buffer, (cl_float3){{0, 1, 2}}, result));
    require(clEnqueueNDRangeKernel(queue, heights, 1, NULL, &count, &group_size, 0, NULL, NULL));
    require(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof all, all, 0, NULL, NULL));
    require(clEnqueueReadBuffer(queue, result, CL_TRUE, 0, sizeof measured, measured, 0, NULL, NULL));

    for (cl_uint id = 0; id < COUNT; id++) {
        const cl_float *at = all[id].position.s;
        printf("particle %u is at [%g, %g, %g], %g high\n", all[id].id, at[0], at[1], at[2], measured[id]);
        if (all[id].id != id || at[0] != id + 2 || at[1] != 1 || at[2] != id / 2.0f || measured[id] != id + 1)
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
