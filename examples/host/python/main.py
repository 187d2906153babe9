"""What ../src/main.rs does, in Python. From the folder above:

rcfe reflect --format=python kernels/particles.cl kernels/survey.cl > program.py
PYTHONPATH=. python3 python/main.py
"""

import numpy as np
import pyopencl as cl
from program import Kernel, Particle, Tick, particles, survey

COUNT = 8


def build(context: cl.Context, source: str, options: str, kernel: Kernel) -> cl.Kernel:
    built = cl.Kernel(cl.Program(context, source).build(options), kernel.name)
    built.set_scalar_arg_dtypes(kernel.scalar_arg_dtypes)
    return built


def main() -> None:
    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context)
    advance, heights = particles.KERNELS["advance"], survey.KERNELS["heights"]

    every = np.array([(n, (n, 0, 0), (0, 2, n)) for n in range(COUNT)], Particle)
    measured = np.zeros(COUNT, heights.element_dtypes[2])
    buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=every)
    result = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, measured.nbytes)

    sizes = (COUNT,), (particles.GROUP_SIZE,)
    tick = np.array((0.5, (4, 0, 0)), Tick)
    first = build(context, particles.SOURCE, particles.OPTIONS, advance)
    first(queue, *sizes, buffer, tick, COUNT)
    up = np.array(((0, 1, 2),), heights.scalar_arg_dtypes[1])
    second = build(context, survey.SOURCE, survey.OPTIONS, heights)
    second(queue, *sizes, buffer, up, result)
    cl.enqueue_copy(queue, every, buffer)
    cl.enqueue_copy(queue, measured, result)

    for n, (particle, height) in enumerate(zip(every, measured, strict=True)):
        print(f"particle {particle['id']} is at {particle['position']}, {height} high")
        assert (particle["id"], height) == (n, n + 1)
        assert list(particle["position"]) == [n + 2, 1, n / 2]


if __name__ == "__main__":
    main()
