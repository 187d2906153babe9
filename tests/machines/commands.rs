use std::fs;

use rcfe::{CommandLine, OptionsError};

use crate::{holds, is_valid};

fn read(command: &str, extra: &[&str]) -> Result<Option<CommandLine>, OptionsError> {
    CommandLine::of_build("", "main.c", &CommandLine::split(command)?, extra)
}

#[test]
fn the_compiler_gives_the_target_and_the_style_of_the_flags() {
    for (command, condition) in [
        ("env -u LANG CCACHE_DIR=/cache ccache avr-gcc -mmcu=attiny85 main.c", "__AVR_ATtiny85__"),
        ("distcc -DREADY -o #out.o -c main.c", "READY"),
        ("/opt/emsdk/emcc -c main.c", "__EMSCRIPTEN__"),
        ("x86_64-w64-mingw32-gcc-posix -c main.c", "__MINGW64__"),
        ("aarch64-linux-android30-clang -c main.c", "__ANDROID_API__ == 30"),
        ("cc -arch arm64 -mmacosx-version-min=13 -c main.c", "__APPLE__ && __aarch64__"),
        ("icx --target=x86_64-linux-gnu -xCORE-AVX2 main.c", "__AVX2__"),
        ("cc -DREADY main.c -x c++ other.cc", "READY"),
        (
            r#""C:\Visual Studio\Hostx64\x86\cl.exe" /nologo /MDd -D "LEVEL=1 + 2" /Fosub\main.obj /c main.c"#,
            "_M_IX86 && _DEBUG && LEVEL == 3",
        ),
        ("clang-cl /arch:AVX2 /std:c11 /TC -- main.c", "__AVX2__ && __STDC_VERSION__ == 201112"),
    ] {
        let read = read(command, &[]).unwrap_or_else(|error| panic!("{command}: {error}")).unwrap();
        assert!(read.unknown_flags.is_empty(), "{command}");
        assert!(holds(&read.options, condition), "{command}");
    }
}

#[test]
fn other_languages_are_passed_over_whatever_their_flags() {
    for command in ["cc -std=c++17 -x c++ main.c", "sccache g++ main.c", "cl main.c /TP"] {
        assert!(read(command, &[]).unwrap().is_none(), "{command}");
    }
}

#[test]
fn an_unknown_cross_compiler_needs_a_target() {
    for command in [
        "xtensa-esp32-elf-gcc -c main.c",
        "sdcc -c main.c",
        "iccstm8.exe main.c",
        "xt-clang main.c",
    ] {
        assert!(read(command, &[]).unwrap_err().to_string().contains("--target="));
        assert!(read(command, &["--target=riscv32-unknown-elf"]).is_ok());
    }
}

#[test]
fn only_the_users_own_flags_ask_for_a_dependency_file() {
    let wanted =
        |extra| read("cc -MD -MF main.d main.c", extra).unwrap().unwrap().dependencies.is_wanted;
    assert_eq!((wanted(&[]), wanted(&["-MMD"])), (false, true));
}

#[test]
fn gcc_has_its_own_types_where_there_is_no_system() {
    let small = "enum level { LOW }; _Static_assert(sizeof(enum level) == 1, \"\");";
    let long = "#include <stdint.h>\nextern uint32_t ticks; extern unsigned long ticks;";
    for (command, expected) in [
        ("arm-none-eabi-gcc", [true, true]),
        ("arm-none-eabi-gcc -fno-short-enums", [false, true]),
        ("arm-none-eabi-gcc -mabi=aapcs-linux", [false, true]),
        ("riscv64-unknown-elf-gcc -march=rv32imac", [false, true]),
        ("riscv64-unknown-elf-gcc", [false, false]),
        ("arm-linux-gnueabihf-gcc", [false, false]),
        ("clang --target=arm-none-eabi", [false, false]),
    ] {
        let read = read(&format!("{command} -nostdlibinc main.c"), &[]).unwrap().unwrap();
        assert_eq!([small, long].map(|it| is_valid(&read.options, it)), expected, "{command}");
    }
}

#[test]
fn a_cross_compiler_has_the_library_beside_it() {
    for (compiler, headers) in [
        ("bin/arm-none-eabi-gcc", "arm-none-eabi/include"),
        ("bin/aarch64-none-linux-gnu-gcc", "aarch64-none-linux-gnu/libc/usr/include"),
        ("bin/aarch64-linux-android30-clang", "sysroot/usr/include"),
        ("bin/x86_64-w64-mingw32-gcc", "x86_64-w64-mingw32/include"),
        ("bin/emcc", "bin/cache/sysroot/include"),
    ] {
        let temporary = tempfile::tempdir().unwrap();
        let folder = temporary.path();
        ["bin", headers].iter().for_each(|it| fs::create_dir_all(folder.join(it)).unwrap());
        fs::write(folder.join(compiler), "").unwrap();
        fs::write(folder.join(headers).join("own.h"), "").unwrap();
        let finds = |extra: &[&str]| {
            let command = CommandLine::of_build(folder, "main.c", &[compiler.into()], extra);
            holds(&command.unwrap().unwrap().options, "__has_include(<own.h>)")
        };
        assert!(finds(&[]) && !finds(&["--sysroot=elsewhere"]), "{compiler}");
    }
}
