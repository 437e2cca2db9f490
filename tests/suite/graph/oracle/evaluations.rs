//! Evaluation changes no state, however often it happens.

use super::cases::{self, Player, Scene};
use poseplan::{Transform, Workspace};
use rayon::prelude::*;

fn posed(player: &Player, workspace: &mut Workspace) -> (Vec<Transform>, Vec<f32>) {
    let pose = player.evaluate(workspace);
    (pose.locals().collect(), pose.curves().to_vec())
}

#[test]
fn skipping_or_repeating_evaluations_changes_no_state() {
    cases::seeds(0..1000).into_par_iter().for_each_init(Workspace::new, |workspace, seed| {
        let scene = Scene::random(seed);
        // Only with history may a skipped evaluation show.
        let (plan, has_history) = (scene.compile().unwrap(), scene.has_history());
        let mut players = [(); 4].map(|()| Player::new(&scene, &plan));
        posed(&players[1], workspace);
        for (frame, cue) in scene.cues.iter().enumerate() {
            players.iter_mut().for_each(|player| player.update(cue));
            let ([once, twice, seldom, never], place) = (&players, format!("seed {seed}, frame {frame}"));
            let pose = posed(once, workspace);
            (0..2).for_each(|_| assert!(posed(twice, workspace) == pose, "{place}: a repeat differs"));
            if frame % 3 == 2 {
                let late = posed(seldom, workspace);
                assert!(late.0.iter().all(Transform::is_finite) && late.1 == pose.1, "{place}: a skip shows");
                assert!(has_history || late.0 == pose.0, "{place}: a skip shows in the pose");
            }
            for character in [once, twice, seldom].map(|player| &player.character) {
                assert!(
                    character.state_bytes() == never.character.state_bytes(),
                    "{place}: the state differs"
                );
                assert!(character.events().eq(never.character.events()), "{place}: the events differ");
                assert!(
                    character.root_motion() == never.character.root_motion(),
                    "{place}: the motion differs"
                );
            }
        }
    });
}
