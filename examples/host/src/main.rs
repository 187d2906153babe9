//! Moves some particles on the first OpenCL device, and measures their heights. The structures, the
//! constant, the argument lists and the text to build all come from `kernels/`, by way of `build.rs`.

mod program {
    include!(concat!(env!("OUT_DIR"), "/program.rs"));
}

use std::error::Error;
use std::ptr;

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device, get_all_devices};
use opencl3::error_codes::ClError;
use opencl3::kernel::{Kernel, set_kernel_arg};
use opencl3::memory::{Buffer, CL_MEM_READ_WRITE};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;

use program::cl::{Argument, float3};
use program::particles::kernels::advance;
use program::survey::kernels::heights;
use program::{Particle, Tick, particles, survey};

const COUNT: usize = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let device = *get_all_devices(CL_DEVICE_TYPE_ALL)?.first().ok_or("no OpenCL device")?;
    let context = Context::from_device(&Device::new(device))?;
    let queue = CommandQueue::create_default(&context, 0)?;
    let run = |source, options, name, arguments: &[Argument<'_>]| -> Result<(), Box<dyn Error>> {
        let program = Program::create_and_build_from_source(&context, source, options)?;
        let (kernel, group_size) =
            (Kernel::create(&program, name)?, particles::GROUP_SIZE as usize);
        // SAFETY: the bindings match the kernel's parameters, and each buffer has `COUNT` elements.
        unsafe {
            for &Argument { index, size, value, .. } in arguments {
                set_kernel_arg(kernel.get(), index, size, value).map_err(ClError)?;
            }
            queue.enqueue_nd_range_kernel(
                kernel.get(),
                1,
                ptr::null(),
                &COUNT,
                &group_size,
                &[],
            )?;
        }
        Ok(())
    };

    let particle = |id| Particle {
        id,
        position: float3([id as f32, 0.0, 0.0]),
        velocity: float3([0.0, 2.0, id as f32]),
    };
    let (mut all, mut measured): (Vec<_>, _) =
        ((0..COUNT as u32).map(particle).collect(), [0.0; COUNT]);
    // SAFETY: no host memory is lent, and each transfer blocks until it is done.
    unsafe {
        let mut buffer = Buffer::create(&context, CL_MEM_READ_WRITE, COUNT, ptr::null_mut())?;
        let result = Buffer::<f32>::create(&context, CL_MEM_READ_WRITE, COUNT, ptr::null_mut())?;
        queue.enqueue_write_buffer(&mut buffer, CL_BLOCKING, 0, &all, &[])?;

        let tick = Tick { seconds: 0.5, wind: float3([4.0, 0.0, 0.0]) };
        let first = advance { particles: (&buffer).into(), tick, count: COUNT as u32 };
        run(particles::SOURCE, particles::OPTIONS, advance::NAME, &first.arguments())?;
        let up = float3([0.0, 1.0, 2.0]);
        let second = heights { particles: first.particles, up, result: (&result).into() };
        run(survey::SOURCE, survey::OPTIONS, heights::NAME, &second.arguments())?;

        queue.enqueue_read_buffer(&buffer, CL_BLOCKING, 0, &mut all, &[])?;
        queue.enqueue_read_buffer(&result, CL_BLOCKING, 0, &mut measured, &[])?;
    }

    for (id, (particle, height)) in (0..).zip(all.iter().zip(measured)) {
        println!("particle {} is at {:?}, {height} high", particle.id, particle.position.0);
        assert_eq!((particle.id, height), (id, id as f32 + 1.0));
        assert_eq!(particle.position, float3([id as f32 + 2.0, 1.0, id as f32 / 2.0]));
    }
    Ok(())
}
