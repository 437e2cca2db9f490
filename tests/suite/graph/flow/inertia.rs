//! Inertialization and dead blending.

use super::stage::{assert_path, base, by_number, node, samples, started, unstarted};
use crate::puppet::{Puppet, assert_near, turn};
use poseplan::glam::Vec3;
use poseplan::{SimdLevel, Transform, Workspace};

const KINDS: [&str; 2] = ["inertial", "dead"];

fn second_of(kind: &str, cases: &str) -> Puppet {
    started(&by_number(cases, &format!("{{ seconds = 1.0, kind = '{kind}' }}")))
}

/// Evaluates after every step.
fn play(puppet: &mut Puppet, step: f64, frames: usize) -> Vec<Vec<Transform>> {
    (0..frames).map(|_| puppet.step(step).locals()).collect()
}

fn left(time: f32) -> f32 {
    1.0 - time * time * (3.0 - 2.0 * time)
}

/// The cubic that takes an offset and its velocity to nothing in a second.
fn hermite(offset: f32, velocity: f32, time: f32) -> f32 {
    offset * left(time) + velocity * time * (1.0 - time).powi(2)
}

#[test]
fn inertialization_is_a_cubic_on_one_clip_at_every_simd_level() {
    for simd in SimdLevel::available() {
        let mut puppet = second_of("inertial", "'ramp', { clip = 'ramp', rate = -0.5 }");
        puppet.workspace = Workspace::with_simd(simd);
        play(&mut puppet, 0.1, 4);
        // From 4 going up at 10, to 10 going down at 5. The first frame cannot know the second of those speeds.
        assert_path(puppet.set("n", 1.0), 0.1, &[9.5 + hermite(4.0 - 9.5, 10.0, 0.1)]);
        for frame in 2..=12 {
            let time = frame as f32 / 10.0;
            assert_path(&mut puppet, 0.1, &[10.0 - 5.0 * time + hermite(-6.0, 15.0, time.min(1.0))]);
            assert_eq!(samples(&puppet), 1);
        }
    }
}

#[test]
fn dead_blending_fades_from_the_old_pose_as_it_coasts() {
    let mut puppet = second_of("dead", "'ramp', 'twenty'");
    play(&mut puppet, 0.1, 4);
    puppet.set("n", 1.0);
    for time in (1..=10).map(|frame| frame as f32 / 10.0) {
        let old = 4.0 + 10.0 * (time - time * time / 2.0);
        assert_path(&mut puppet, 0.1, &[20.0 + (old - 20.0) * left(time)]);
        assert_eq!(samples(&puppet), 1);
    }
    assert!(puppet.character.explain().program.iter().any(|line| line.contains("remember the pose")));
}

/// The greatest change of velocity from one frame to the next, in a bone's Y, its rotation and its scale.
fn roughness(frames: &[Vec<Transform>], step: f32) -> [f32; 3] {
    let parts: [fn(&Transform) -> [Vec3; 2]; 3] = [
        |bone| [bone.translation; 2],
        |bone| [bone.rotation * Vec3::X, bone.rotation * Vec3::Y],
        |bone| [bone.scale; 2],
    ];
    parts.map(|part| {
        let bend = |three: &[Vec<Transform>], bone: usize| {
            let [a, b, c] = [0, 1, 2].map(|frame| part(&three[frame][bone]));
            (a[0] - 2.0 * b[0] + c[0]).length().max((a[1] - 2.0 * b[1] + c[1]).length()) / step
        };
        frames.windows(3).flat_map(|three| (0..7).map(move |bone| bend(three, bone))).fold(0.0, f32::max)
    })
}

#[test]
fn position_and_velocity_are_continuous_through_interruptions() {
    // A jump in velocity is the same at any frame rate, while a smooth path's changes shrink with the step.
    let sources = "{ clip = 'ramp', rate = 0.5 }, { clip = 'ramp', rate = -0.5 }, { clip = 'round', rate = 0.5 }, \
                   { clip = 'nod', rate = 0.5 }, { clip = 'grow', rate = 0.5 }";
    for kind in KINDS {
        let [coarse, fine] = [40, 160].map(|rate| {
            let mut puppet = second_of(kind, sources);
            let mut frames = Vec::new();
            for (case, fifths) in [(0, 1), (1, 1), (2, 6), (3, 1), (2, 2), (4, 2), (0, 6)] {
                frames.extend(play(
                    puppet.set("n", case as f32),
                    1.0 / f64::from(rate),
                    fifths * rate as usize / 5,
                ));
            }
            roughness(&frames, 1.0 / rate as f32)
        });
        for (coarse, fine) in coarse.into_iter().zip(fine) {
            assert!(fine < coarse * 0.35, "{kind}: {coarse} at 40 Hz, {fine} at 160 Hz");
        }
    }
}

#[test]
fn sign_flip() {
    for kind in KINDS {
        let mut puppet = second_of(kind, "'flip', 'negated'");
        for frame in 0..40 {
            assert_near(
                puppet.set("n", (frame / 11 % 2) as f32).step(0.1).local("spine").rotation,
                turn(90.0),
            );
        }
    }
}

#[test]
fn a_turn_through_half_a_circle_carries_on_the_same_way() {
    for kind in KINDS {
        let mut puppet = second_of(kind, "'round', { clip = 'round', start = 0.51 }");
        play(&mut puppet, 0.01, 51);
        let found = puppet.set("n", 1.0).step(0.01).local("spine").rotation;
        assert!(found.angle_between(turn(150.0 + 0.52 * 60.0)).to_degrees() < 0.1, "{kind}: {found}");
    }
}

#[test]
fn a_profile_hurries_its_bones() {
    for kind in KINDS {
        let transition = format!("{{ seconds = 1.0, kind = '{kind}', profile = 'quick' }}");
        let mut puppet = started(&by_number("'ten', 'zero'", &transition));
        puppet.locals();
        puppet.set("n", 1.0);
        for time in [0.2, 0.4, 0.6, 0.8] {
            puppet.step(0.2);
            for (bone, done) in [("leg", time), ("elbow", f32::min(time * 2.0, 1.0)), ("hand", 1.0)] {
                assert_near(puppet.y(bone), 10.0 * left(done));
            }
        }
    }
}

#[test]
fn fades_and_inertia_interrupt_each_other() {
    let rows = "rows = [{ when = 'n == 1', source = 'ten' }, \
                { when = 'n == 2', source = 'twenty', transition = { seconds = 1.0, kind = 'inertial' } }, \
                { when = 'n == 3', source = 'ten', transition = 0 }, { source = 'zero' }]\ntransition = 1.0";
    let mut puppet = started(&node("chooser", rows));
    assert_path(puppet.set("n", 1.0), 0.25, &[2.5, 5.0]);
    let offset = |time| hermite(-15.0, 10.0, time);
    assert_path(puppet.set("n", 2.0), 0.25, &[20.0 + offset(0.25), 20.0 + offset(0.5)]);
    assert_eq!(samples(&puppet), 1);
    assert_path(puppet.set("n", 0.0), 0.25, &[15.0 + offset(0.75)]);
    // A cut ends both, and is not a velocity to carry on.
    assert_path(puppet.set("n", 3.0), 0.1, &[10.0]);
    assert_path(puppet.set("n", 2.0), 0.25, &[20.0 - 10.0 * left(0.25)]);
}

#[test]
fn evaluating_twice_gives_one_pose_and_changes_no_later_one() {
    for kind in KINDS {
        let [mut once, mut thrice] = [(); 2].map(|()| second_of(kind, "'ramp', 'round'"));
        for frame in 0..30 {
            let case = (frame / 4 % 2) as f32;
            let expected = once.set("n", case).step(0.05).locals();
            thrice.set("n", case).step(0.05);
            assert_eq!([(); 3].map(|()| thrice.locals()), [(); 3].map(|()| expected.clone()));
        }
    }
}

#[test]
fn update_rate() {
    for kind in KINDS {
        let [mut every, mut fourth] = [(); 2].map(|()| second_of(kind, "'ramp', 'twenty'"));
        for frame in 0..40 {
            let case = f32::from(frame >= 11);
            let expected = every.set("n", case).step(0.04).y("hand");
            fourth.set("n", case).step(0.04);
            if frame % 4 == 0 {
                assert!((fourth.y("hand") - expected).abs() < 5e-3, "{kind}, frame {frame}");
            }
            assert_eq!(every.character.state_bytes(), fourth.character.state_bytes());
        }
    }
}

#[test]
fn with_no_earlier_pose_the_new_source_shows() {
    for kind in KINDS {
        assert_path(second_of(kind, "'ten', 'twenty'").set("n", 1.0), 0.1, &[20.0; 3]);
    }
}

#[test]
fn a_pose_from_before_the_first_update_is_not_motion() {
    let mut puppet = unstarted(&by_number("'zero', 'ten', 'twenty'", "{ seconds = 1.0, kind = 'inertial' }"));
    assert_near(puppet.y("hand"), 0.0);
    assert_path(puppet.set("n", 1.0), 0.1, &[10.0]);
    assert_path(puppet.set("n", 2.0), 0.5, &[15.0]);
}

#[test]
fn a_teleport_ends_the_transition_and_not_the_next() {
    for kind in KINDS {
        let mut puppet = second_of(kind, "'ten', 'twenty'");
        puppet.locals();
        assert_path(puppet.set("n", 1.0), 0.5, &[15.0]);
        puppet.character.teleport();
        assert_path(&mut puppet, 0.1, &[20.0]);
        assert_path(puppet.set("n", 0.0), 0.5, &[15.0, 10.0]);
    }
}

#[test]
fn additive_sources_have_inertia() {
    let layer = "[[layers]]\nname = 'extra'\nstage = 'additive'\nweight = 0.5\n[layers.source.select]\nby = 'n'\n\
                 cases = ['plus_ramp', { identity = true }]\ntransition = { seconds = 1.0, kind = 'inertial' }\n";
    let mut puppet = started(&(base("twenty") + layer));
    play(&mut puppet, 0.2, 2);
    let expected = [0.25, 0.5, 0.75, 1.0].map(|time| 20.0 + hermite(4.0, 10.0, time) / 2.0);
    assert_path(puppet.set("n", 1.0), 0.25, &expected);
    assert_near(puppet.local("hand").scale, Vec3::ONE);
}

#[test]
fn bones_that_a_higher_layer_hid_are_in_the_transition_when_it_leaves() {
    let cover = "[[layers]]\nname = 'cover'\npriority = 2\nmask = 'upper'\nweight = 'x'\nsource = { clip = 'zero' }\n";
    let mut puppet = started(&(by_number("'ten', 'twenty'", "{ seconds = 1.0, kind = 'inertial' }") + cover));
    assert_path(&mut puppet, 0.1, &[0.0]);
    assert_path(puppet.set("n", 1.0), 0.25, &[0.0]);
    assert_path(puppet.set("x", 0.0), 0.25, &[15.0]);
}

#[test]
fn two_playbacks_of_one_node_keep_their_own_histories() {
    let inner =
        "{ select = { by = 'go', cases = ['zero', 'ten'], transition = { seconds = 1.0, kind = 'dead' } } }";
    let mut puppet = started(&node("stack", &format!("source = {inner}\npush = 'n'\ntransition = 1.0")));
    puppet.locals();
    assert_path(puppet.set("go", true), 0.25, &[10.0 - 10.0 * left(0.25)]);
    assert_path(puppet.set("n", 1.0), 0.25, &[0.25 * 10.0 + 0.75 * 5.0]);
}

#[test]
fn lod_change() {
    for kind in KINDS {
        let transition = format!("{{ seconds = 0.5, kind = '{kind}' }}");
        let text = by_number("'ramp', 'twenty'", &transition) + "[[lods]]\ndrop = ['elbow']\n";
        // The transition starts at frame 10. A bone that is dropped before then has no pose to come from.
        for (dropped, rejoins) in [(15..20, true), (5..20, false)] {
            let (mut changing, mut full) = (started(&text), started(&text));
            for frame in 0..40 {
                let case = f32::from(frame >= 10);
                let expected = full.set("n", case).step(0.02).y("hand");
                changing.workspace.set_lod(dropped.contains(&frame).into());
                assert_near(changing.set("n", case).step(0.02).y("leg"), expected);
                if frame >= dropped.end {
                    assert_near(changing.y("hand"), if rejoins { expected } else { 20.0 });
                }
            }
        }
    }
}

#[test]
fn a_bone_that_has_just_returned_has_no_velocity() {
    let text =
        by_number("'ten', 'twenty'", "{ seconds = 1.0, kind = 'inertial' }") + "[[lods]]\ndrop = ['elbow']\n";
    let mut puppet = started(&text);
    puppet.workspace.set_lod(1);
    play(&mut puppet, 0.01, 2);
    puppet.workspace.set_lod(0);
    assert_path(&mut puppet, 0.01, &[10.0]);
    assert_path(puppet.set("n", 1.0), 0.5, &[15.0]);
}

fn with_curves(transition: &str, first: &str) -> Puppet {
    let clips = "[clips.rising]\nfile = 'puppet'\nname = 'ramp'\ncurves = { c = [[0, 2], [1, 4]] }\n\
                 events = [{ name = 'late', time = 0.6 }]\n\
                 [clips.high]\nfile = 'puppet'\nname = 'ten'\ncurves = { c = [[0, 10]] }\n";
    started(&(clips.to_owned() + &by_number(&format!("{first}, 'high', 'zero'"), transition)))
}

fn curve(puppet: &mut Puppet) -> f32 {
    puppet.character.evaluate(&mut puppet.workspace).curves()[0]
}

#[test]
fn curves_ease_across_while_one_clip_is_sampled() {
    for kind in KINDS {
        let mut puppet = with_curves(&format!("{{ seconds = 1.0, kind = '{kind}' }}"), "'rising'");
        puppet.step(0.25).set("n", 1.0);
        for time in [0.0f32, 0.25, 0.5] {
            let old = 2.0 + 2.0 * (0.25 + time);
            assert_near(curve(puppet.step(time.min(0.25).into())), 10.0 + (old - 10.0) * left(time));
            assert_eq!((samples(&puppet), puppet.events().len()), (1, 0));
        }
        // Interrupted by a source that lacks the curve.
        assert_near(curve(puppet.set("n", 2.0).step(0.0)), 6.75);
        assert_near(curve(puppet.step(0.25)), (10.0 - 6.0 * left(0.75)) * left(0.25));
        assert_near(curve(puppet.step(0.75)), 0.0);
    }
}

#[test]
fn a_source_that_stays_for_its_curves_assigns_nothing_and_is_dropped_in_silence() {
    let counting = "{ machine = { initial = 's', states.s = { source = 'rising', on_update.a = 'a + 1' } } }";
    let mut puppet = with_curves("{ seconds = 1.0, kind = 'inertial' }\nmax = 2", counting);
    let before = super::stage::variable(&puppet, "a");
    for case in [1.0, 2.0] {
        assert_eq!(puppet.set("n", case).step(0.25).diagnostics(), []);
        assert_eq!(super::stage::variable(&puppet, "a"), before);
    }
}
