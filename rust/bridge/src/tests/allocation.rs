//! No call of a frame allocates, not even in the first frame once the workspace is prepared.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use super::Game;
use crate::convert::default_play;
use crate::ffi::{Part, Rotation, Status, Vector};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    pub(super) static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it forwards every call to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_frame_does_not_allocate() {
    let mut game = Game::new();
    let [hold, grip, turn] = ["hold", "grip", "turn"].map(|name| game.find(Part::Param, name));
    let (actions, run) = (game.find(Part::Layer, "actions"), default_play(game.find(Part::Clip, "run")));
    game.workspace.prepare(&game.plan);
    let (before, mut events, mut diagnostics) = (ALLOCATIONS.get(), 0, 0);
    assert!(before > 0);
    for _ in 0..100 {
        let mut track = 0;
        let statuses = [
            game.controls.set_float(hold, 1.0),
            game.controls.set_vector(grip, Vector { x: 20.0, y: 30.0, z: 120.0 }),
            game.controls.set_rotation(turn, Rotation { x: 0.0, y: 0.6, z: 0.0, w: 0.8 }),
            game.controls.stop_all(actions, 1.0),
            game.controls.play(actions, &run, &mut track),
            game.controls.set_weight(track, 0.25, 0.1),
            game.controls.set_rate(track, 2.0),
            game.controls.set_paused(track, false),
            game.update(0.2),
            game.evaluate_local(),
            game.evaluate_matrices(),
            game.character.track(0, &mut Default::default()),
        ];
        assert_eq!(statuses, [Status::Ok; 12]);
        assert_eq!(game.controls.set_float(-1, 0.0), Status::BadIndex);
        assert!(game.character.root_motion().translation.y > 0.0);
        events += usize::from(game.character.event(0, &mut Default::default()) == Status::Ok);
        diagnostics += usize::from(game.character.diagnostic(0, &mut Default::default()) == Status::Ok);
    }
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(events > 0 && diagnostics > 0);
}
