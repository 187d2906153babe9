//! Asks Linux for huge pages under the command's largest blocks, which hold the tree of a large unit.
//! These may lie outside the heap, which `heap` sees to.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// An arena asks for such a chunk only once it has filled 8 MiB.
fn is_large(size: usize) -> bool {
    size > 3 * HUGE_PAGE
}

/// The layout under which the system knows a block.
fn widened(layout: Layout) -> Layout {
    match is_large(layout.size()) {
        true => layout.align_to(HUGE_PAGE).map_or(layout, |aligned| aligned.pad_to_align()),
        false => layout,
    }
}

// SAFETY: every block comes from `System` and goes back to it under `widened` of its layout, which
// is at least as large and as aligned. The advice changes no memory's contents.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let layout = widened(layout);
        let block = unsafe { System.alloc(layout) };
        if is_large(layout.size()) && !block.is_null() {
            unsafe { libc::madvise(block.cast(), layout.size(), libc::MADV_HUGEPAGE) };
        }
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, widened(layout)) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !is_large(layout.size().max(size)) {
            return unsafe { System.realloc(block, layout, size) };
        }
        let moved = unsafe { self.alloc(Layout::from_size_align_unchecked(size, layout.align())) };
        if !moved.is_null() {
            unsafe {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                self.dealloc(block, layout);
            }
        }
        moved
    }
}
