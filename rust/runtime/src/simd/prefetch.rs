//! Asking for memory before it is needed.

/// Starts to bring `items` into the cache, and does not wait. Stable Rust can ask for that only on x86-64.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T]) {
    for offset in (0..size_of_val(items)).step_by(64) {
        prefetch_line(items.as_ptr().cast::<i8>().wrapping_add(offset));
    }
}

#[inline(always)]
#[allow(
    unsafe_code,
    unused_unsafe,
    reason = "the instruction has no safe form in the oldest Rust that is supported"
)]
fn prefetch_line(_address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has it, and it neither reads nor faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
    }
}
