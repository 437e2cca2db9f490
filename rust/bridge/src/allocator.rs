//! Rust's memory through the host's allocator, fixed at link time so that no block is freed by the wrong one.

use std::alloc::{GlobalAlloc, Layout};

unsafe extern "C" {
    fn poseplan_host_allocate(size: usize, alignment: usize) -> *mut u8;
    fn poseplan_host_reallocate(block: *mut u8, size: usize, alignment: usize) -> *mut u8;
    fn poseplan_host_free(block: *mut u8);
}

struct Host;

#[global_allocator]
static HOST: Host = Host;

// SAFETY: the host promises the usual contract of an aligned `malloc`, `realloc` and `free`, on any thread.
unsafe impl GlobalAlloc for Host {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: a layout's alignment is a power of two, and the caller promises a size above zero.
        unsafe { poseplan_host_allocate(layout.size(), layout.align()) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that the block came from this allocator, with that layout.
        unsafe { poseplan_host_reallocate(block, size, layout.align()) }
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: as above.
        unsafe { poseplan_host_free(block) }
    }
}
