//! Real code from Debian 12's packages, which are unpacked but not installed.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools;

/// Files that are checked with the same flags. Lists are separated by white space.
pub struct Suite {
    pub name: &'static str,
    packages: &'static str,
    /// Glob patterns, from the root of the unpacked packages.
    files: &'static str,
    /// Of a large and uniform set, every so many files stand for the rest.
    stride: usize,
    language: &'static str,
    flags: &'static str,
}

const OPENCL: &str = "--target=spir64 -x cl -cl-std=CL1.2";
const C: &str = "--target=x86_64-linux-gnu -x c -Iusr/include -Iusr/include/x86_64-linux-gnu";

const fn suite(
    name: &'static str,
    packages: &'static str,
    files: &'static str,
    stride: usize,
    language: &'static str,
    flags: &'static str,
) -> Suite {
    Suite { name, packages, files, stride, language, flags }
}

/// The flags give the macros that each program's host code would define.
#[rustfmt::skip]
pub const SUITES: &[Suite] = &[
    suite("darktable", "darktable", "usr/share/darktable/kernels/*.cl", 1, OPENCL,
        "-Iusr/share/darktable/kernels"),
    suite("hashcat", "hashcat-data", "usr/share/hashcat/OpenCL/m*.cl", 25, OPENCL,
        "-Iusr/share/hashcat/OpenCL -DKERNEL_STATIC -DINCLUDE_PATH=. -DXM2S(x)=#x -DM2S(x)=XM2S(x)
         -DVENDOR_ID=64 -DDEVICE_TYPE=2 -DLOCAL_MEM_TYPE=2 -DVECT_SIZE=4 -DDGST_ELEM=4 -DDGST_R0=0
         -DDGST_R1=1 -DDGST_R2=2 -DDGST_R3=3 -DKERN_TYPE=0 -DATTACK_EXEC=11 -DATTACK_KERN=0
         -DATTACK_MODE=0"),
    suite("mandelbulber", "mandelbulber2-data", "usr/share/mandelbulber2/formula/opencl/*.cl", 12, OPENCL,
        "-DOPENCL_KERNEL_CODE -include usr/share/mandelbulber2/opencl/cl_kernel_include_headers.h"),
    suite("pyopencl", "python3-pyopencl", "usr/lib/python3/dist-packages/pyopencl/cl/**/*.cl", 1, OPENCL,
        "-Iusr/lib/python3/dist-packages/pyopencl/cl -DPYOPENCL_DEFINE_CDOUBLE
         -include pyopencl-complex.h"),
    suite("silx", "python3-silx", "usr/lib/python3/dist-packages/silx/resources/opencl/**/*.cl", 1, OPENCL,
        "-DIMAGE_DIMS=2 -DFILTER_DIMS=2 -DIMAGE_WIDTH=512 -DDTYPE=float -DIDX_DTYPE=int"),
    suite("starpu", "starpu-examples", "usr/share/starpu/opencl/**/*.cl", 1, OPENCL, ""),
    suite("cglm", "libcglm-dev", "usr/include/cglm/cglm.h usr/include/cglm/struct.h", 1, C, "-std=c11"),
    suite("ck", "libck-dev", "usr/include/ck_*.h", 1, C, "-std=gnu99"),
    suite("duktape", "duktape-dev", "usr/share/duktape/duktape.c", 1, C, "-std=c99"),
    suite("glib", "libglib2.0-dev", "usr/include/glib-2.0/*.h usr/include/glib-2.0/gio/gio.h", 1, C,
        "-Iusr/include/glib-2.0 -Iusr/lib/x86_64-linux-gnu/glib-2.0/include"),
    suite("linux", "linux-libc-dev", "usr/include/linux/**/*.h", 6, C, "-std=gnu11"),
    suite("python", "libpython3.11-dev", "usr/include/python3.11/internal/*.h", 6, C,
        "-std=c11 -DPy_BUILD_CORE -Iusr/include/python3.11 -include Python.h"),
    suite("simde", "libsimde-dev", "usr/include/simde/x86/sse*.h", 1, C, "-std=c11 -DSIMDE_NO_NATIVE"),
    suite("stb", "libstb-dev", "usr/include/stb/stb_*.h", 1, C,
        "-DSTB_C_LEXER_IMPLEMENTATION -DSTB_DS_IMPLEMENTATION -DSTB_IMAGE_IMPLEMENTATION
         -DSTB_IMAGE_RESIZE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION -DSTB_PERLIN_IMPLEMENTATION
         -DSTB_RECT_PACK_IMPLEMENTATION -DSTB_SPRINTF_IMPLEMENTATION -DSTB_TRUETYPE_IMPLEMENTATION"),
    suite("urcu", "liburcu-dev", "usr/share/doc/liburcu-dev/examples/**/*.c", 1, C, "-D_LGPL_SOURCE"),
    suite("uthash", "uthash-dev", "usr/share/doc/uthash-dev/examples/*.c", 1, C, ""),
    suite("vulkan-sqlite", "libvulkan-dev libsqlite3-dev",
        "usr/include/vulkan/vulkan.h usr/include/sqlite3*.h", 1, C, "-std=c23"),
    suite("xxhash", "libxxhash-dev", "usr/include/xxhash.h", 1, C, "-std=c99 -DXXH_INLINE_ALL"),
    suite("zlib", "zlib1g-dev", "usr/share/doc/zlib1g-dev/examples/*.c", 1, C, ""),
];

/// A file and its flags, for a command that runs in the root of the unpacked packages.
pub struct Unit {
    pub file: String,
    pub flags: Vec<&'static str>,
}

impl Suite {
    /// Lists the units, after unpacking into `root` the packages that aren't there yet.
    pub fn units(&self, root: &Path) -> Result<Vec<Unit>> {
        self.packages.split_whitespace().try_for_each(|package| unpack(package, root))?;
        let prefix = glob::Pattern::escape(root.to_str().context("the root's path is not UTF-8")?);
        let flags: Vec<_> =
            self.language.split_whitespace().chain(self.flags.split_whitespace()).collect();
        let mut units = Vec::new();
        for pattern in self.files.split_whitespace() {
            for path in glob::glob(&format!("{prefix}/{pattern}"))?.step_by(self.stride) {
                let file = path?.strip_prefix(root)?.to_string_lossy().into_owned();
                units.push(Unit { file, flags: flags.clone() });
            }
        }
        ensure!(!units.is_empty(), "`{}` has no file like `{}`", self.packages, self.files);
        Ok(units)
    }
}

pub fn unpack(package: &str, root: &Path) -> Result<()> {
    let download = root.join("downloads").join(package);
    let marker = download.join("unpacked");
    if marker.exists() {
        return Ok(());
    }
    fs::create_dir_all(&download)?;
    tools::run(Command::new("apt-get").args(["download", "-qq", package]).current_dir(&download))
        .context("the package lists may be stale; run `apt-get update`")?;
    for archive in fs::read_dir(&download)? {
        let archive = archive?.path();
        tools::run(Command::new("dpkg-deb").arg("--extract").arg(&archive).arg(root))?;
        fs::remove_file(archive)?;
    }
    Ok(fs::write(marker, "")?)
}
