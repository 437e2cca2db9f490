//! Montages, saves, restores and replicas.

use crate::{heap_calls, hero};
use poseplan::montage::MontageReplica;
use poseplan::rollback::PastTicks;
use poseplan::{BoneIndex, Character, Controls, Target, Transform, Workspace};
use std::hint::black_box;

pub fn montages_and_replays() {
    let plan = hero::plan(Target::Client, "everything");
    let [(mut character, mut controls), (mut proxy, mut steering)] =
        [(); 2].map(|()| (Character::new(&plan), Controls::new(&plan)));
    let (mut snapshot, mut steered, mut workspace) =
        (controls.snapshot(), steering.snapshot(), Workspace::new());
    let (mut save, mut packet) = (character.save(), Vec::with_capacity(MontageReplica::MOST_BYTES));
    let mut past = PastTicks::new(&plan, 4);
    character.restore(&save, &mut controls).unwrap();
    workspace.prepare(&plan);
    for tick in 0..5000 {
        let calls = heap_calls(|| {
            character.save_into(&mut save);
            character.restore(&save, &mut controls).unwrap();
            let step = hero::direct(&mut controls, 7, tick);
            controls.snapshot_into(&mut snapshot);
            past.record(tick, &character, &snapshot, step).unwrap();
            character.update(&snapshot, step);
            black_box((
                character.evaluate(&mut workspace),
                character.events().last(),
                character.montages().last(),
            ));
            past.bones_at(tick, &[BoneIndex::ROOT], &mut [Transform::IDENTITY], &mut workspace).unwrap();

            packet.clear();
            character.montage_replica().write(&mut packet);
            steering.correct_montages(&MontageReplica::read(&packet).unwrap(), 0.1, 0.05).unwrap();
            steering.snapshot_into(&mut steered);
            proxy.simulate(&steered, step);
        });
        assert_eq!(calls, 0, "tick {tick}");
    }
}
