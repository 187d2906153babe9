//! Moves some particles on the first OpenCL device. The structures, the constant and the argument
//! list all come from `kernels/particles.cl`, by way of `build.rs`.

mod particles {
    include!(concat!(env!("OUT_DIR"), "/particles.rs"));
}

use std::error::Error;
use std::ptr;

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device, get_all_devices};
use opencl3::kernel::{Kernel, set_kernel_arg};
use opencl3::memory::{Buffer, CL_MEM_READ_WRITE, ClMem};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;

use particles::cl::{self, float3};
use particles::{GROUP_SIZE, Particle, Tick, kernels};

/// Keeps the element type, so that a buffer of anything else doesn't compile as an argument.
fn argument<T>(buffer: &Buffer<T>) -> cl::Buffer<T> {
    cl::Buffer::from_raw(buffer.get())
}

fn main() -> Result<(), Box<dyn Error>> {
    let device = *get_all_devices(CL_DEVICE_TYPE_ALL)?.first().ok_or("no OpenCL device")?;
    let context = Context::from_device(&Device::new(device))?;
    let queue = CommandQueue::create_default(&context, 0)?;
    let source = include_str!("../kernels/particles.cl");
    let program = Program::create_and_build_from_source(&context, source, "")?;
    let kernel = Kernel::create(&program, kernels::advance::NAME)?;

    let particle = |id| Particle {
        id,
        position: float3([id as f32, 0.0, 0.0]),
        velocity: float3([0.0, 2.0, id as f32]),
    };
    let mut particles: Vec<_> = (0..8).map(particle).collect();
    let (count, group_size) = (particles.len(), GROUP_SIZE as usize);

    // SAFETY: the buffer holds `count` particles, the bindings match the kernel's parameters, and
    // both transfers block until they are done.
    unsafe {
        let mut buffer = Buffer::create(&context, CL_MEM_READ_WRITE, count, ptr::null_mut())?;
        queue.enqueue_write_buffer(&mut buffer, CL_BLOCKING, 0, &particles, &[])?;
        let advance = kernels::advance {
            particles: argument(&buffer),
            tick: Tick { seconds: 0.5, wind: float3([4.0, 0.0, 0.0]) },
            count: count as u32,
        };
        for cl::Argument { index, size, value, .. } in advance.arguments() {
            set_kernel_arg(kernel.get(), index, size, value)
                .map_err(opencl3::error_codes::ClError)?;
        }
        queue.enqueue_nd_range_kernel(kernel.get(), 1, ptr::null(), &count, &group_size, &[])?;
        queue.enqueue_read_buffer(&buffer, CL_BLOCKING, 0, &mut particles, &[])?;
    }

    for (id, particle) in (0..).zip(&particles) {
        println!("particle {} is at {:?}", particle.id, particle.position.0);
        assert_eq!(particle.id, id);
        assert_eq!(particle.position, float3([id as f32 + 2.0, 1.0, id as f32 / 2.0]));
    }
    Ok(())
}
