//! Compresses a text with zlib and gets it back, and has SQLite call a Rust function for each row.

#[allow(dead_code, nonstandard_style, clippy::missing_safety_doc)]
mod sys {
    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr;

fn main() {
    let text = "the same words, and the same words again; ".repeat(50);
    let packed = deflate(text.as_bytes());
    assert!(packed.len() < text.len() / 10);
    assert_eq!(inflate(&packed, text.len()), text.as_bytes());
    println!("zlib: {} bytes became {}, and came back", text.len(), packed.len());

    let rows = query(
        c"CREATE TABLE moons (name, radius);
        INSERT INTO moons VALUES ('Io', 1822), ('Europa', 1561), ('Ganymede', 2634);
        SELECT name FROM moons WHERE radius > 1600 ORDER BY radius DESC;",
    );
    assert_eq!(rows, ["Ganymede", "Io"]);
    println!("SQLite: {rows:?}");
}

/// zlib refuses a stream whose size is not that of its own `z_stream`.
fn deflate(input: &[u8]) -> Vec<u8> {
    // SAFETY: zeros are zlib's defaults, the stream stays in place, and both buffers outlive it.
    unsafe {
        let mut output = vec![0; sys::compressBound(input.len() as _) as usize];
        let mut stream: sys::z_stream = std::mem::zeroed();
        let (version, size) = (sys::ZLIB_VERSION.as_ptr().cast(), size_of_val(&stream) as c_int);
        let status = sys::deflateInit_(&raw mut stream, sys::Z_BEST_COMPRESSION, version, size);
        assert_eq!(status, sys::Z_OK);
        (stream.next_in, stream.avail_in) = (input.as_ptr().cast_mut(), input.len() as _);
        (stream.next_out, stream.avail_out) = (output.as_mut_ptr(), output.len() as _);
        assert_eq!(sys::deflate(&raw mut stream, sys::Z_FINISH), sys::Z_STREAM_END);
        output.truncate(stream.total_out as usize);
        assert_eq!(sys::deflateEnd(&raw mut stream), sys::Z_OK);
        output
    }
}

fn inflate(input: &[u8], most: usize) -> Vec<u8> {
    let (mut output, mut length) = (vec![0; most], most as sys::uLongf);
    // SAFETY: each buffer has the length that is passed with it.
    let status = unsafe {
        sys::uncompress(output.as_mut_ptr(), &mut length, input.as_ptr(), input.len() as _)
    };
    assert_eq!(status, sys::Z_OK);
    output.truncate(length as usize);
    output
}

/// The first column of each row.
fn query(statements: &CStr) -> Vec<String> {
    unsafe extern "C" fn add_row(
        rows: *mut c_void,
        _: c_int,
        values: *mut *mut c_char,
        _: *mut *mut c_char,
    ) -> c_int {
        // SAFETY: `rows` is the vector below, and the first column is never NULL.
        let (rows, value) = unsafe { (&mut *rows.cast::<Vec<String>>(), CStr::from_ptr(*values)) };
        rows.push(value.to_string_lossy().into());
        0
    }

    let (mut database, mut rows) = (ptr::null_mut(), Vec::<String>::new());
    // SAFETY: the database is open between the first call and the last.
    unsafe {
        assert_eq!(sys::sqlite3_open(c":memory:".as_ptr(), &mut database), sys::SQLITE_OK);
        let context = (&raw mut rows).cast();
        let status = sys::sqlite3_exec(
            database,
            statements.as_ptr(),
            Some(add_row),
            context,
            ptr::null_mut(),
        );
        assert_eq!(status, sys::SQLITE_OK);
        assert_eq!(sys::sqlite3_close(database), sys::SQLITE_OK);
    }
    rows
}
