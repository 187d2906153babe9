//! What including a header and calling one intrinsic costs, against a file that does neither.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::tools;

const RUNS: usize = 200;

/// A header, the flags, a call, and what the file to compare with includes.
#[rustfmt::skip]
const CASES: &[[&str; 4]] = &[
    ["immintrin.h", "--target=x86_64-linux-gnu -mavx2 -ffreestanding", "__m256 f(__m256 a) { return _mm256_add_ps(a, a); }", ""],
    ["arm_neon.h", "--target=aarch64-linux-gnu -ffreestanding", "int32x4_t f(int32x4_t a) { return vaddq_s32(a, a); }", ""],
    ["riscv_vector.h", "--target=riscv64-linux-gnu -march=rv64gcv -ffreestanding", "vint32m1_t f(vint32m1_t a) { return __riscv_vadd_vv_i32m1(a, a, 4); }", ""],
    // With a C library, the header must include `stdlib.h`, as every compiler's does.
    ["immintrin.h", "-mavx2", "__m256 f(__m256 a) { return _mm256_add_ps(a, a); }", ""],
    ["immintrin.h", "-mavx2", "__m256 f(__m256 a) { return _mm256_add_ps(a, a); }", "stdlib.h"],
];

pub fn print(rcfe: &Path) -> Result<()> {
    let folder = tools::target_directory()?;
    let files = [folder.join("intrinsics-call.c"), folder.join("intrinsics-none.c")];
    println!("| header | flags | against | time |\n| --- | --- | --- | ---: |");
    for [header, flags, call, other] in CASES {
        let (against, text) = match *other {
            "" => ("an empty file".into(), String::new()),
            _ => (format!("`{other}` alone"), format!("#include <{other}>\n")),
        };
        fs::write(&files[0], format!("#include <{header}>\n{call}\n"))?;
        fs::write(&files[1], text)?;
        // The runs alternate and the fastest counts, so that other load falls on neither.
        let mut fastest = [Duration::MAX; 2];
        for run in 0..2 * RUNS {
            let start = Instant::now();
            tools::run(
                Command::new(rcfe).arg("check").args(flags.split(' ')).arg(&files[run % 2]),
            )?;
            fastest[run % 2] = fastest[run % 2].min(start.elapsed());
        }
        let ratio = fastest[0].div_duration_f64(fastest[1]);
        println!("| `{header}` | `{flags}` | {against} | {ratio:.2}× |");
    }
    Ok(())
}
