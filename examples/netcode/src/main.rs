//! Plays one match with rollback, and one without.

use poseplan::Target;
use poseplan_netcode::{Fallible, RATE, ROOT_SPEED, hero, play};

fn main() -> Fallible<()> {
    let plans = [hero(Target::Client)?, hero(Target::Server)?];
    for has_rollback in [true, false] {
        let outcome = play(&plans, has_rollback, 1)?;
        let (client, server) = (&outcome.client, &outcome.server);
        println!("rollback {}, {} packets lost", if has_rollback { "on" } else { "off" }, outcome.lost);
        for (name, peer) in [("client", client), ("server", server)] {
            let (travel, late, replayed) = (peer.place.translation.y, peer.heard_late_by, peer.replayed);
            println!(
                "  {name}: travelled {travel:.3} cm, heard the other {late} ticks late, replayed {replayed} ticks"
            );
            println!("          {}", peer.delivered.join(", "));
        }
        let offset = (client.heard_late_by + server.heard_late_by) as f32 / RATE as f32;
        let error = client.place.translation.distance(server.place.translation);
        println!("  confirmed states that differ: {} of {}", outcome.differed, outcome.compared);
        println!("  error {error:.3} cm; root speed times time offset is {:.3} cm\n", ROOT_SPEED * offset);
    }
    Ok(())
}
