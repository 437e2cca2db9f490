//! Asking for memory before it is needed.

const LINE: usize = 64;

/// Starts to bring `items` into the cache, and does not wait. Stable Rust can ask for that only on x86-64.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T]) {
    (0..size_of_val(items).div_ceil(LINE)).for_each(|line| Ahead::at(items).prefetch(line));
}

/// Where something starts that will soon be needed. It is only ever a hint, so it borrows nothing and may be wrong.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ahead(usize);

impl Ahead {
    #[inline(always)]
    pub fn at<T>(items: &[T]) -> Self {
        Self(items.as_ptr().addr())
    }

    #[inline(always)]
    pub fn plus(self, lines: usize) -> Self {
        Self(self.0.wrapping_add(lines.wrapping_mul(LINE)))
    }

    #[inline(always)]
    pub fn prefetch(self, line: usize) {
        prefetch_line(std::ptr::without_provenance(self.plus(line).0));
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
