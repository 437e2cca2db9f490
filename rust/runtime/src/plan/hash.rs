//! The hash of all that an update reads. Bones' keys and the target's bones are left out.

use crate::artifact::to_postcard;
use crate::def::{Definition, PlanDef};

pub(super) fn of(Definition { contract, plan, clips }: &Definition) -> [u8; 16] {
    let mut hasher = blake3::Hasher::new();
    // Fields that are left out at their defaults need their names.
    let text =
        (PlanDef { kept_bones: None, ..plan.clone() }, Vec::from_iter(clips.iter().map(|clip| &clip.header)));
    hasher.update(&serde_json::to_vec(&text).expect("definitions hold no maps, so JSON can say all of them"));
    hasher.update(&to_postcard(&contract.skeleton));
    for clip in clips {
        hasher.update(&to_postcard(&(&clip.keys.curves, &clip.keys.root_track)));
    }
    for database in &plan.databases {
        hasher.update(&to_postcard(database));
    }
    let mut hash = [0; 16];
    hasher.finalize_xof().fill(&mut hash);
    hash
}
