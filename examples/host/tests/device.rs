//! Holds rcfe's reflection against what a real OpenCL runtime says of the same source.

use std::ptr;
use std::sync::OnceLock;

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device, get_all_devices};
use opencl3::kernel::*;
use opencl3::memory::{Buffer, CL_MEM_WRITE_ONLY, ClMem};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;
use rcfe::reflect::Reflection;

const SOURCE: &str = concat!(
    include_str!("../kernels/particle.h"),
    "
    typedef struct { float seconds; float3 wind; } Tick;
    kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
    void advance(global Particle *particles, Tick tick, uint count) {}
    typedef union { uchar3 colour; long8 wide; } Either;
    typedef struct __attribute__((packed)) { char tag; float3 at; Tick tick; } Packed;
    typedef struct __attribute__((aligned(64))) { short a[3]; Either either; char z; } Aligned;
    kernel void every_kind(global const Packed *packed, constant Aligned *aligned, local int4 *scratch,
                           read_only image2d_t in, write_only image2d_t out, sampler_t sampler,
                           Either either, uchar3 colour, long wide) {
        local volatile float4 tile[16];
        tile[get_local_id(0)] = wide;
        scratch[0] = convert_int4(tile[colour.x]);
    }"
);

fn setup() -> (Context, Reflection) {
    // PoCL lists no device to one thread while another is still starting it.
    static DEVICE: OnceLock<Device> = OnceLock::new();
    let device =
        *DEVICE.get_or_init(|| Device::new(get_all_devices(CL_DEVICE_TYPE_ALL).unwrap()[0]));
    let target = if device.address_bits().unwrap() == 32 { "spir" } else { "spir64" };
    let options = rcfe::Options::new().target(target).unwrap();
    (Context::from_device(&device).unwrap(), rcfe::reflect("all.cl", SOURCE, &options).unwrap())
}

#[test]
fn parameters_agree_with_the_runtime() {
    let (context, reflection) = setup();
    let program =
        Program::create_and_build_from_source(&context, SOURCE, "-cl-kernel-arg-info").unwrap();
    assert_eq!(reflection.kernels.len(), program.get_num_kernels().unwrap());
    for ours in &reflection.kernels {
        let (kernel, device) =
            (Kernel::create(&program, &ours.name).unwrap(), context.default_device());
        assert_eq!(ours.parameters.len(), kernel.num_args().unwrap() as usize);
        assert_eq!(ours.local_memory_bytes, kernel.get_local_mem_size(device).unwrap());
        let size = ours.reqd_work_group_size.unwrap_or_default().map(|n| n as usize);
        assert_eq!(kernel.get_compile_work_group_size(device).unwrap(), size);
        for (index, parameter) in (0..).zip(&ours.parameters) {
            let space = match kernel.get_arg_address_qualifier(index).unwrap() {
                CL_KERNEL_ARG_ADDRESS_GLOBAL => "global",
                CL_KERNEL_ARG_ADDRESS_LOCAL => "local",
                CL_KERNEL_ARG_ADDRESS_CONSTANT => "constant",
                _ => "private",
            };
            let access = match kernel.get_arg_access_qualifier(index).unwrap() {
                CL_KERNEL_ARG_ACCESS_READ_ONLY => "read_only",
                CL_KERNEL_ARG_ACCESS_WRITE_ONLY => "write_only",
                CL_KERNEL_ARG_ACCESS_READ_WRITE => "read_write",
                _ => "none",
            };
            // The runtime leaves the qualifiers out of a type's name.
            let qualifiers = ["const", space, access];
            let ty: String =
                parameter.ty.split(' ').filter(|word| !qualifiers.contains(word)).collect();
            assert_eq!(parameter.name, kernel.get_arg_name(index).unwrap());
            assert_eq!((parameter.address_space, parameter.access), (space, access));
            assert_eq!(ty, kernel.get_arg_type_name(index).unwrap());
        }
    }
}

#[test]
fn layouts_agree_with_the_device() {
    let (context, reflection) = setup();
    let mut facts = Vec::new();
    for record in &reflection.records {
        let name = &record.name;
        facts.push((format!("sizeof({name})"), record.size));
        facts.push((format!("__alignof__({name})"), record.align.into()));
        for field in &record.fields {
            facts.push((format!("__builtin_offsetof({name}, {})", field.name), field.offset));
            facts.push((format!("sizeof({})", field.ty), field.size));
        }
    }
    for parameter in reflection.kernels.iter().flat_map(|kernel| &kernel.parameters) {
        if parameter.access == "none" && parameter.ty != "sampler_t" {
            facts.push((format!("sizeof({})", parameter.ty), parameter.size));
            facts.push((format!("__alignof__({})", parameter.ty), parameter.align.into()));
        }
    }
    assert_eq!(reflection.records.len(), 5);

    let stores: String = facts.iter().map(|(query, _)| format!("*out++ = {query};\n")).collect();
    let source = format!("{SOURCE}\nkernel void measure(global ulong *out) {{\n{stores}}}");
    let program = Program::create_and_build_from_source(&context, &source, "").unwrap();
    let kernel = Kernel::create(&program, "measure").unwrap();
    let queue = CommandQueue::create_default(&context, 0).unwrap();
    let mut measured = vec![0_u64; facts.len()];
    // SAFETY: one work-item fills a buffer of `facts.len()` elements, and the read blocks.
    unsafe {
        let out = Buffer::<u64>::create(&context, CL_MEM_WRITE_ONLY, facts.len(), ptr::null_mut())
            .unwrap();
        kernel.set_arg(0, &out.get()).unwrap();
        queue.enqueue_nd_range_kernel(kernel.get(), 1, ptr::null(), &1, &1, &[]).unwrap();
        queue.enqueue_read_buffer(&out, CL_BLOCKING, 0, &mut measured, &[]).unwrap();
    }
    for ((query, ours), theirs) in facts.into_iter().zip(measured) {
        assert_eq!(ours, theirs, "{query}");
    }
}
