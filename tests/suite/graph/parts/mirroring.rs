//! Mirrored bones.

use super::biped::{BIPED, assert_mirrored, biped};
use super::files::ALONE;
use crate::puppet::{PREAMBLE, Puppet, assert_near, layer};
use poseplan::Target;
use poseplan::glam::Vec3;
use poseplan::host::{HostPoses, Mesh, MeshBone};
use poseplan_compiler::Code;

const BLEND: &str = "blend = { from = 'walk', to = 'run', weight = 'share' }";

fn with_and_without(source: &str, more: &[String]) -> [Puppet; 2] {
    [true, false]
        .map(|is_on| biped(&[layer("body", &format!("{source}, mirror = {is_on}"), ""), more.concat()]))
}

#[test]
fn a_mirrored_blend_is_two_samples_a_blend_and_a_mirror() {
    let [mut mirrored, mut source] = with_and_without(BLEND, &[]);
    for (share, length) in [(0.25, 0.1), (0.5, 0.0), (0.9, 0.35)] {
        assert_mirrored(mirrored.set("share", share).step(length), source.set("share", share).step(length));
        assert_eq!(mirrored.tasks(), ["sample", "sample", "blend", "mirror"]);
    }
    assert_mirrored(mirrored.set("share", 0.0).step(0.1), source.set("share", 0.0).step(0.1));
    assert_eq!(mirrored.tasks(), ["sample", "blend", "mirror"]);
    assert!(mirrored.character.explain().program[0].starts_with("sample walk"));
}

#[test]
fn a_side_with_negative_scale_keeps_its_own_signs() {
    let text = |is_on| {
        BIPED.replace("biped", "flipped_biped") + &layer("body", &format!("{BLEND}, mirror = {is_on}"), "")
    };
    let [mut mirrored, mut source] = [true, false].map(|is_on| ALONE.play(&text(is_on)));
    assert_mirrored(mirrored.step(0.3), source.step(0.3));
    assert_eq!(mirrored.local("arm_r").scale.signum(), Vec3::new(-1.0, 1.0, 1.0));
    assert_eq!(mirrored.local("arm_l").scale.signum(), Vec3::ONE);
}

#[test]
fn bones_without_a_partner_keep_their_place_on_their_parents() {
    let [mut mirrored, mut source] = with_and_without("clip = 'walk'", &[]);
    for bone in ["sword", "holster"] {
        assert_eq!(mirrored.local(bone), source.local(bone));
    }
}

#[test]
fn additives_are_mirrored_in_both_spaces() {
    for clip in ["nod", "aim"] {
        let [mut mirrored, mut source] = [true, false].map(|is_on| {
            biped(&[
                layer("body", &format!("clip = 'walk', mirror = {is_on}"), ""),
                layer(
                    "over",
                    &format!("clip = '{clip}', mirror = {is_on}"),
                    "stage = 'additive'; weight = 0.7",
                ),
            ])
        });
        assert_mirrored(mirrored.step(0.4), source.step(0.4));
    }
}

#[test]
fn a_sword_follows_its_hand_through_a_mirrored_mesh_additive() {
    let turned = "{ reference = true, write_bone = { bone = 'arm_l', mode = 'add', rotation = { axis = [0, 0, 1], degrees = 40 } } }";
    let source = format!("difference = {{ of = {turned}, base = 'rest', space = 'mesh' }}, mirror = true");
    let mut puppet =
        biped(&[layer("body", "clip = 'rest'", ""), layer("over", &source, "stage = 'additive'")]);
    let rest =
        |puppet: &Puppet, bone| puppet.plan.skeleton().bone(puppet.plan.skeleton().find(bone).unwrap()).rest;
    assert!(puppet.local("arm_r").rotation.angle_between(rest(&puppet, "arm_r").rotation) > 0.6);
    assert_near(puppet.local("sword").rotation, rest(&puppet, "sword").rotation);
}

#[test]
fn the_same_mirror_twice_is_none() {
    let mut twice = biped(&[layer("body", "clip = 'walk', mirror = true, traits = [{ mirror = true }]", "")]);
    assert_near(twice.position("hand_l"), biped(&[layer("body", "clip = 'walk'", "")]).position("hand_l"));
}

#[test]
fn a_condition_switches_it_without_restarting_the_clip() {
    let mut puppet = biped(&[layer("body", "clip = 'walk', mirror = { when = 'on' }", "")]);
    let mut source = biped(&[layer("body", "clip = 'walk'", "")]);
    assert_near(puppet.set("on", false).step(0.2).position("hand_l"), source.step(0.2).position("hand_l"));
    assert_eq!(puppet.tasks(), ["sample", "blend"]);
    assert_mirrored(puppet.set("on", true).step(0.2), source.step(0.2));
}

#[test]
fn a_mask_above_a_mirror_takes_the_other_arms_motion() {
    let over = layer("arm", "clip = 'walk', mirror = true", "priority = 1; mask = 'right'");
    let mut puppet = biped(&[layer("body", "clip = 'run'", ""), over]);
    let [mut mirrored, _] = with_and_without("clip = 'walk'", &[]);
    assert_near(puppet.local("hand_r").rotation, mirrored.local("hand_r").rotation);
    assert_near(
        puppet.local("hand_l").rotation,
        biped(&[layer("a", "clip = 'run'", "")]).local("hand_l").rotation,
    );
}

#[test]
fn a_mask_beneath_a_mirror_changes_sides() {
    let [mut mirrored, mut source] = [true, false].map(|is_on| {
        let arm = "plan = { layers = [{ name = 'arm', source = 'walk', mask = 'left', weight = 0.75 }] }";
        let text = BIPED.replace("right = { arm_r = 1.0 }", "") + &layer("body", "clip = 'rest'", "");
        ALONE.play(&(text + &layer("arm", &format!("{arm}, mirror = {is_on}"), "priority = 1")))
    });
    assert_mirrored(mirrored.step(0.3), source.step(0.3));
    let weights = &mirrored.character.explain().overrides[0].weights;
    assert_eq!((weights[3], weights[5]), (0.0, 0.75));
}

#[test]
fn the_gap_holds_the_mirrored_pose() {
    let source = "blend = { from = { clip = 'walk', mirror = true }, to = 'run', weight = 0.25 }";
    let arm =
        layer("arm", "clip = 'run', mirror = true", "mask = 'left'; priority = 1; weight = 'share / 2'");
    let mut puppet = biped(&[layer("body", source, "weight = '2 * share'"), arm]);
    let shown = puppet.step(0.3).locals();
    let held = puppet.set("share", 0.0).step(0.1).locals();
    for (held, shown) in held.iter().zip(&shown) {
        assert_near(held.translation, shown.translation);
    }
    let mut alone = biped(&[layer("body", "clip = 'walk', mirror = true", "weight = '2 * share'")]);
    alone.step(0.3).set("share", 0.0).step(0.1);
    assert_mirrored(&mut alone, biped(&[layer("body", "clip = 'walk'", "")]).step(0.3));
}

#[test]
fn listed_bones_and_patterns_pair_as_the_built_in_ones_do() {
    let mut source = biped(&[layer("body", "clip = 'walk'", "")]);
    for table in [
        "pairs = [['_l', '_r']]",
        "axis = 'y'\npairs = []\nbones = [['arm_l', 'arm_r'], ['hand_r', 'hand_l']]",
    ] {
        let mut puppet =
            biped(&[format!("[mirrors.own]\n{table}\n"), layer("body", "clip = 'walk', mirror = 'own'", "")]);
        assert_mirrored(&mut puppet, &mut source);
        assert_eq!(puppet.character.explain().program.last().unwrap(), "mirror own");
    }
}

#[test]
fn a_server_keeps_the_partners_of_its_bones() {
    let text = format!(
        "{BIPED}[targets.server]\nbones = ['hand_r']\n{}",
        layer("body", "clip = 'walk', mirror = true", "")
    );
    let mut server = Puppet::of(&ALONE.cook(&text, Target::Server).unwrap().plan);
    assert!(server.plan.skeleton().find("sword").is_err());
    assert_near(server.position("hand_r"), ALONE.play(&text).position("hand_r"));
}

#[test]
fn a_mesh_keeps_its_own_longer_arm() {
    let mut puppet = biped(&[layer("body", "reference = true, mirror = true", "")]);
    let mesh_bone =
        |it: &poseplan::Bone| MeshBone::new(&it.name, it.parent.map(|parent| parent.get()), it.rest);
    let mut bones: Vec<MeshBone> = puppet.plan.skeleton().bones().iter().map(mesh_bone).collect();
    bones[4].rest.translation *= 1.5;
    let mesh = Mesh::new(&puppet.plan, &bones).unwrap();
    let pose = puppet.character.evaluate_on(&mesh, &HostPoses::default(), &mut puppet.workspace).unwrap();
    pose.locals().zip(&bones).for_each(|(local, bone)| assert_near(local.translation, bone.rest.translation));
}

#[test]
fn mistakes_are_refused_at_their_lines() {
    let user = layer("body", "clip = 'walk', mirror = 'own'", "");
    for (table, code) in [
        ("axis = 'w'", Code::InvalidValue),
        ("plane = 'x'", Code::UnknownKey),
        ("bones = [['arm_l', 'arm']]", Code::UnknownBone),
        ("bones = [['arm_l', 'hand_r']]", Code::AsymmetricRig),
        ("bones = [['arm_l', 'arm_r'], ['arm_r', 'spine']]", Code::DuplicateName),
        ("pairs = [['', 'r']]", Code::InvalidValue),
        ("curves = [['a']]", Code::TypeMismatch),
    ] {
        ALONE.refuses(&format!("{BIPED}[mirrors.own]\n{table} # here\n{user}"), code);
    }
    for (source, code) in [
        ("clip = 'walk', mirror = 'other'", Code::UnknownMirror),
        ("clip = 'walk', mirror = 3", Code::TypeMismatch),
        ("clip = 'walk', mirror = { when = 'share' }", Code::TypeMismatch),
        ("mirror = true", Code::NothingBeneath),
        ("clip = 'walk', mirror = true, traits = [{ mirror = 'own' }]", Code::InvalidValue),
    ] {
        let text = format!(
            "{BIPED}[mirrors.own]\naxis = 'x'\n[[layers]]\nname = 'a'\nsource = {{ {source} }} # here"
        );
        ALONE.refuses(&text, code);
    }
    let no_sides =
        format!("{PREAMBLE}[[layers]]\nname = 'a'\nsource = {{ clip = 'ten', mirror = true }} # here");
    ALONE.refuses(&no_sides, Code::MissingKey);
}

#[test]
fn a_plane_that_the_rest_pose_belies_is_a_warning() {
    let warns = |axis| {
        let text = format!(
            "{BIPED}[mirrors.own]\naxis = '{axis}'\n{}",
            layer("a", "clip = 'walk', mirror = 'own'", "")
        );
        ALONE.compile(&text).warnings.iter().any(|warning| warning.code == Code::AsymmetricRig)
    };
    assert_eq!((warns("x"), warns("y")), (true, false));
}
