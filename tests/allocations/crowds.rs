//! A crowd's frames allocate nothing, whatever happens between them, and what happens between them leaks nothing.

use crate::soak::Soak;
use crate::{ALLOCATOR, heap_calls};

pub fn a_short_soak() {
    let mut soak = Soak::new(40);
    (0..100).for_each(|_| soak.tick());
    let mut bytes_after_a_round = || {
        for frame in 0..1000 {
            soak.stir();
            assert_eq!(heap_calls(|| soak.tick()), 0, "frame {frame}");
        }
        soak.fill();
        let stats = ALLOCATOR.stats();
        stats.bytes_allocated - stats.bytes_deallocated
    };
    let (first, _, last) = (bytes_after_a_round(), bytes_after_a_round(), bytes_after_a_round());
    // The two versions of the plan differ a little in size.
    assert!(last < first + 32_768, "from {first} bytes to {last}");
}
