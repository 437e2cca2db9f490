//! `max_lod`, and what needs a bone that is dropped.

use crate::puppet::{PREAMBLE, Puppet, assert_near, layer, try_compile};
use poseplan::glam::Vec3;
use poseplan_compiler::scenario::{Player, Scenario};

pub const NO_HAND: &str = "[[lods]]\ndrop = ['hand']\n";

fn by_lod<T>(puppet: &mut Puppet, read: impl Fn(&mut Puppet) -> T) -> [T; 3] {
    [0, 1, 2].map(|lod| {
        puppet.workspace.set_lod(lod);
        read(puppet)
    })
}

#[track_caller]
pub fn assert_ys(puppet: &mut Puppet, bone: &str, expected: [f32; 3]) {
    let found = by_lod(puppet, |puppet| puppet.y(bone));
    found.into_iter().zip(expected).for_each(|(found, expected)| assert_near(found, expected));
}

fn write(name: &str, bone: &str, y: f32, keys: &str) -> String {
    let body = format!("bone = '{bone}', mode = 'add', translation = [0.0, {y:?}, 0.0]");
    format!("[[constraints]]\nname = '{name}'\nwrite_bone = {{ {body} }}\n{keys}\n")
}

fn task_names(puppet: &Puppet) -> Vec<String> {
    let name = |line: String| match line.starts_with("max_lod") {
        true => line,
        false => line.split([' ', ',']).next().unwrap().to_owned(),
    };
    puppet.character.explain().program.into_iter().map(name).collect()
}

#[test]
fn a_constraint_runs_up_to_its_threshold() {
    let mut puppet = Puppet::new(&[
        layer("base", "clip = 'ten'", ""),
        write("near", "leg", 1.0, "max_lod = 0"),
        write("asleep", "leg", 8.0, "max_lod = 0\nweight = 'off'"),
        write("middle", "leg", 2.0, "max_lod = 1"),
        write("always", "leg", 4.0, ""),
    ]);
    assert_ys(puppet.step(0.1), "leg", [17.0, 16.0, 14.0]);
    let (near, middle) = ("max_lod 0 for the next 1", "max_lod 1 for the next 1");
    assert_eq!(task_names(&puppet)[2..], [near, "write_bone", middle, "write_bone", "write_bone"]);
    assert_eq!(puppet.character.explain().constraints[2].max_lod, Some(1));
}

#[test]
fn a_constraint_whose_bone_is_dropped_does_nothing() {
    let reach =
        "[[constraints]]\nname = 'reach'\ntwo_bone_ik = { tip = 'hand', target = [0.0, 20.0, 120.0] }\n";
    let mut puppet = Puppet::new(&[layer("base", "clip = 'zero'", ""), reach.into(), NO_HAND.into()]);
    let [reaching, dropped, _] = by_lod(puppet.step(0.1), |puppet| puppet.position("elbow"));
    assert!(reaching.distance(Vec3::new(0.0, 10.0, 120.0)) < 0.1, "{reaching}");
    assert_near(dropped, Vec3::new(10.0, 0.0, 120.0));
}

#[test]
fn a_threshold_covers_the_traits_beneath_it_and_not_those_above() {
    let traits = "traits = [{ add = { source = 'plus_ten', weight = 0.1 }, max_lod = 0 }, \
        { add = { source = 'plus_ten', weight = 0.2 }, max_lod = 1 }, { add = { source = 'plus_ten', weight = 0.4 } }]";
    let mut puppet = Puppet::new(&[layer("base", &format!("clip = 'ramp', {traits}"), ""), NO_HAND.into()]);
    assert_ys(puppet.step(0.5), "leg", [12.0, 11.0, 9.0]);
    assert_ys(puppet.step(0.0), "leg", [12.0, 11.0, 9.0]);
    assert_ys(puppet.step(0.1).step(0.1), "leg", [14.0, 13.0, 11.0]);
    assert_ys(&mut puppet, "hand", [14.0, 0.0, 0.0]);
    assert_eq!(task_names(&puppet)[2..6], ["max_lod 0 for the next 3", "sample", "blend", "add"]);
}

#[test]
fn a_threshold_stays_in_its_own_stack_while_that_is_blended() {
    let child = "{ clip = 'ten', add = { source = 'plus_ten' } }";
    let near = format!(
        "{{ blend = {{ from = 'zero', to = {child}, weight = 0.5 }}, add = {{ source = 'plus_ten' }}, max_lod = 1 }}"
    );
    let mut puppet = Puppet::new(&[layer(
        "base",
        &format!("blend = {{ from = {near}, to = 'zero', weight = 'off' }}"),
        "",
    )]);
    for weight in [0.0, 0.25, 0.5] {
        assert_ys(puppet.set("off", weight).step(0.1), "leg", [20.0, 20.0, 10.0].map(|y| y * (1.0 - weight)));
    }
}

#[test]
fn a_scenario_sets_the_lod_from_a_frame_on() {
    let plan = Puppet::new(&[layer("base", "clip = 'ten'", "")]).plan;
    let text = "plan = 'puppet'\nframes = 3\n[[at]]\nframe = 1\nlod = 2\n";
    let scenario = Scenario::read("test.scenario.toml", text, |_| Ok(plan.clone())).unwrap();
    let mut player = Player::new(&scenario);
    assert_eq!([(); 3].map(|()| player.advance().map(|_| player.lod()).unwrap()), [0, 2, 2]);
}

#[test]
fn each_mistake_is_refused_at_its_line() {
    let cases = [
        ("[[lods]]\ndrop = ['root']".to_owned(), "InvalidValue"),
        ("[[lods]]\ndrop = ['hnad']".into(), "UnknownBone"),
        ("[[lods]]\ndrop = 'hand'".into(), "TypeMismatch"),
        ("[[lods]]\nkeep = ['hand']".into(), "UnknownKey"),
        ("[[lods]]".into(), "MissingKey"),
        (write("far", "leg", 1.0, "max_lod = 256"), "InvalidValue"),
        (layer("base", "clip = 'ten', max_lod = -1", ""), "InvalidValue"),
        (layer("base", "clip = 'ten', max_lod = 'on'", ""), "TypeMismatch"),
        (layer("base", "max_lod = 1", ""), "NothingBeneath"),
    ];
    for (mistake, code) in cases {
        let text = format!("{PREAMBLE}{}", mistake.trim_end());
        let report = try_compile(&text).unwrap_err().to_string();
        assert!(
            report.contains(&format!("toml:{}:", text.lines().count())) && report.contains(code),
            "{report}"
        );
    }
    let report = try_compile(&format!("{PREAMBLE}{}", NO_HAND.repeat(16))).unwrap_err().to_string();
    assert!(report.contains("LimitExceeded"), "{report}");
}
