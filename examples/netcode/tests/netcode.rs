//! The example's claims, over many networks.

use poseplan::Target;
use poseplan_netcode::{CANCEL_TICK, PLAY_TICK, RATE, ROOT_SPEED, hero, play};

#[test]
fn the_two_agree_exactly_with_rollback_and_are_out_by_speed_times_offset_without() {
    let plans = [hero(Target::Client).unwrap(), hero(Target::Server).unwrap()];
    let travel = |ticks: usize| ROOT_SPEED * ticks as f32 / RATE as f32;
    for seed in 0..20 {
        let on = play(&plans, true, seed).unwrap();
        assert!(on.lost > 0 && on.compared > 100 && on.client.replayed > 0 && on.server.replayed > 0);
        assert_eq!((on.differed, on.client.place), (0, on.server.place), "seed {seed}");
        assert_eq!(on.client.character.state_bytes(), on.server.character.state_bytes());
        assert!((on.server.place.translation.y - travel(CANCEL_TICK - PLAY_TICK)).abs() < 0.01);
        for peer in [&on.client, &on.server] {
            let count = |event: &str| peer.delivered.iter().filter(|it| *it == event).count();
            let counts =
                ["branch chain", "begin blade", "end blade", "blending_out combo", "ended combo"].map(count);
            assert_eq!(counts, [2, 3, 3, 1, 1], "seed {seed}: {:?}", peer.delivered);
        }

        let off = play(&plans, false, seed).unwrap();
        let offset = off.client.heard_late_by + off.server.heard_late_by;
        let error = off.client.place.translation.distance(off.server.place.translation);
        assert!(
            offset >= 10 && (error - travel(offset)).abs() < 0.01,
            "seed {seed}: {error} cm for {offset} ticks"
        );
    }
}
