//! Fits glibc's heap to a run that checks one file and then ends. A page fault for every 4 KiB would
//! take a fifth of its time. With another C library this does nothing.

/// Prepares for the process's only unit: beyond its start, the heap gets huge pages.
pub fn expect_one_unit() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::use_huge_pages();
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
mod glibc {
    use std::hint::black_box;

    use libc::{M_ARENA_MAX, M_MMAP_MAX, M_TRIM_THRESHOLD, c_int};

    const HUGE_PAGE: usize = 2 << 20;
    /// A huge page is resident as a whole once it is touched. A short unit stays within this start.
    const START: usize = 256 << 10;
    /// Only addresses are reserved. Beyond them, or if they are refused, the heap works as ever.
    const RESERVED: usize = 64 << 20;
    /// glibc's default for the number of blocks that are mapped by themselves.
    const MOST_MAPPED: c_int = 1 << 16;

    fn set(option: c_int, value: c_int) {
        // SAFETY: these options choose where later blocks lie, and no other thread is running yet.
        unsafe { libc::mallopt(option, value) };
    }

    pub fn use_huge_pages() {
        // The few threads of one unit seldom allocate, so they can share the heap.
        set(M_ARENA_MAX, 1);
        set(M_TRIM_THRESHOLD, c_int::MAX);
        set(M_MMAP_MAX, 0);
        // SAFETY: the advice is for a part of the new block, and changes no memory's contents.
        unsafe {
            let room = libc::malloc(RESERVED);
            if !room.is_null() {
                let huge = (room.addr() + START).next_multiple_of(HUGE_PAGE) - room.addr();
                let length = (RESERVED - huge) / HUGE_PAGE * HUGE_PAGE;
                libc::madvise(room.byte_add(huge), length, libc::MADV_HUGEPAGE);
                // What stays allocated is never touched. The next blocks come from the rest.
                black_box(libc::realloc(room, huge - START + 1));
            }
        }
        set(M_MMAP_MAX, MOST_MAPPED);
    }
}
