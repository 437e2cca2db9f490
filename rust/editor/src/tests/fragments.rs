//! Blend spaces, blend profiles and mirror tables, from the engine's data to a playing plan.

use super::*;
use crate::ffi::{BlendAxis, BlendProfile, BlendSample, MirrorAxis, NamePair, ProfileMode};
use poseplan_compiler::Resolver;
use poseplan_import::Files;
use std::fs;

const SPACE: &[u8] = b"/Game/Moves";
const LINE: BlendAxis = BlendAxis { least: 0.0, most: 100.0, wraps: false, smoothing: 0.0 };

/// Its head is `start` higher than at rest, and rises 10 a second.
fn lift(start: f32) -> Vec<u8> {
    baked(&settings(), |time| {
        let mut pose = rest_pose();
        pose[3].translation.z += start + 10.0 * time as f32;
        pose
    })
}

fn height(plan: &Arc<Plan>, seconds: f64) -> f32 {
    play(plan, seconds).0[3].translation.z - rest_pose()[3].translation.z
}

fn sample(asset: &str, at: [f32; 2], rate_scale: f32) -> BlendSample<'_> {
    BlendSample { asset: asset.as_bytes(), at, rate_scale }
}

/// `source` is on line 4.
fn text_of(source: &str, tables: &str) -> String {
    format!("skeleton = {{ asset = '{SKELETON}' }}\n[[layers]]\nname = 'base'\nsource = {source}\n{tables}\n")
}

fn with_space(keys: &str, tables: &str, axes: &[BlendAxis], samples: &[BlendSample<'_>]) -> Box<Build> {
    let text = text_of(&format!("{{ blend_space = {{ asset = '/Game/Moves', {keys} }} }}"), tables);
    let mut build = build_of(&text, &[("/Game/Low", &lift(0.0)), ("/Game/High", &lift(40.0))]);
    build.add_blend_space(SPACE, axes, samples);
    build
}

fn with_line(keys: &str, tables: &str, axis: BlendAxis) -> Box<Build> {
    let samples = [sample("/Game/Low.Low", [0.0; 2], 1.0), sample("/Game/High.High", [50.0, 0.0], 1.0)];
    with_space(keys, tables, &[axis], &[&samples[..], &[sample("", [70.0, 0.0], 1.0)]].concat())
}

fn loaded(mut build: Box<Build>) -> Arc<Plan> {
    let (artifact, problems) = compile(&mut build, Target::Editor);
    Plan::load(&artifact).unwrap_or_else(|_| panic!("{}", texts(&problems)))
}

#[test]
fn a_blend_space_brings_its_axes_and_loops_its_samples() {
    let wrapping = BlendAxis { wraps: true, ..LINE };
    for (keys, axis, wanted) in [
        ("x = 12.5", LINE, 10.0 + 2.5),
        ("x = 12.5, loop = false", LINE, 10.0 + 10.0),
        ("x = 87.5", LINE, 40.0 + 2.5),
        ("x = 87.5", wrapping, 10.0 + 2.5),
        ("x = { value = 87.5, range = [0, 100] }", wrapping, 40.0 + 2.5),
    ] {
        let found = height(&loaded(with_line(keys, "", axis)), 1.25);
        assert!((found - wanted).abs() < 1e-3, "{keys}: {found}");
    }
}

#[test]
fn a_plane_keeps_each_samples_place_and_rate() {
    let samples = [
        sample("/Game/Low", [0.0; 2], 1.0),
        sample("/Game/Low", [100.0, 0.0], 1.0),
        sample("/Game/High", [0.0, 100.0], 2.0),
    ];
    let smoothed = BlendAxis { smoothing: 0.1, ..LINE };
    let build = with_space("x = 0, y = 100", "", &[LINE, smoothed], &samples);
    assert!(
        build.read_fragment("/Game/Moves").unwrap().contains("y = { range = [0.0, 100.0], smoothing = 0.1 }")
    );
    let plan = loaded(build);
    assert!((height(&plan, 0.25) - 45.0).abs() < 1e-3);
    assert_eq!(plan.clips().len(), 2);
}

#[test]
fn a_sample_plays_the_plans_own_entry_if_that_loops_alike() {
    for (is_looping, wanted) in
        [(true, &["low", "/Game/High"][..]), (false, &["low", "/Game/Low", "/Game/High"])]
    {
        let clips = format!("[clips]\nlow = {{ file.asset = '/Game/Low', loop = {is_looping} }}");
        let plan = loaded(with_line("x = 0", &clips, LINE));
        assert_eq!(plan.clips().iter().map(|clip| clip.name()).collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn each_mistake_is_refused_at_the_line_that_names_the_asset() {
    let other_kind = |mut build: Box<Build>| {
        build.add_blend_profiles(SPACE, &[], &[]);
        build
    };
    let mut missing = build_of(&text_of("{ blend_space = { asset = '/Game/Moves', x = 0 } }", ""), &[]);
    missing.add_failure(SPACE, b"there is no such asset");
    let low = |at| sample("/Game/Low", [at, 0.0], 1.0);
    for (mut build, cause) in [
        (with_line("x = 0, y = 0", "", LINE), "has no axis `y`"),
        (with_space("x = 0", "", &[LINE; 2], &[low(0.0)]), "needs an input `y`"),
        (with_line("x = 0, samples = []", "", LINE), "not both"),
        (with_line("x = 0, loop = 1", "", LINE), "true or false"),
        (with_line("x = 'sped'", "", LINE), "sped"),
        (with_space("x = 0", "", &[LINE], &[]), "at least one sample"),
        (with_space("x = 0", "", &[LINE], &[low(f32::NAN)]), "`at`"),
        (with_space("x = 0", "", &[LINE], &[low(5.0), low(5.0)]), "CoincidentSamples"),
        (
            with_space("x = 0", "", &[LINE], &[sample("/Game/Gone", [0.0; 2], 1.0)]),
            "`/Game/Gone` cannot be used",
        ),
        (other_kind(with_line("x = 0", "", LINE)), "is not a blend space"),
        (missing, "there is no such asset"),
    ] {
        let problems = compile(&mut build, Target::Editor).1;
        assert!(texts(&problems).contains(cause), "{cause}: {}", texts(&problems));
        assert!(problems.iter().all(|problem| problem.line == 4), "{}", texts(&problems));
    }
}

#[test]
fn a_profile_is_a_mask_by_its_mode() {
    let with_profile = |name: &str, mode, scales: &[f32]| {
        let tables = format!(
            "mask = 'm'\n[masks]\nm = {{ asset = '{SKELETON}', profile = '{name}' }}\n[clips]\nlow.file.asset = '/Game/Low'"
        );
        let mut build = build_of(&text_of("{ clip = 'low' }", &tables), &[("/Game/Low", &lift(0.0))]);
        build.add_blend_profiles(
            SKELETON.as_bytes(),
            &bones(),
            &[BlendProfile { name: b"FastFeet", mode, scales }],
        );
        build
    };
    for (mode, scales, wanted) in [
        (ProfileMode::BlendMask, [0.0, 0.5, 0.5, 0.0], [0.0, 0.5, 0.5, 0.0]),
        (ProfileMode::TimeFactor, [1.0, 0.25, 0.0, 2.0], [0.0, 0.75, 1.0, 0.0]),
        (ProfileMode::WeightFactor, [1.0, 4.0, 0.0, 2.0], [0.0, 0.75, 0.0, 0.5]),
    ] {
        let plan = loaded(with_profile("fastfeet", mode, &scales));
        let mut character = Character::new(&plan);
        character.update(&Controls::new(&plan).snapshot(), Step::ZERO);
        assert_eq!(character.explain().overrides[0].weights, wanted);
    }
    let problems = compile(&mut with_profile("FastFet", ProfileMode::BlendMask, &[0.0; 4]), Target::Editor).1;
    assert!(
        texts(&problems).contains("did you mean `FastFeet`") && problems[0].line == 7,
        "{}",
        texts(&problems)
    );
}

#[test]
fn a_mirror_table_gives_its_axis_and_each_pair_once() {
    let tables = "[mirrors.m]\nasset = '/Game/Sides'\n[clips]\nlow.file.asset = '/Game/Low'";
    let mut build =
        build_of(&text_of("{ clip = 'low', mirror = 'm' }", tables), &[("/Game/Low", &lift(0.0))]);
    let pair = |name: &'static str, mirrored: &'static str| NamePair {
        name: name.as_bytes(),
        mirrored: mirrored.as_bytes(),
    };
    let curves = [pair("blink", "wink"), pair("wink", "blink"), pair("nod", "wink")];
    build.add_mirror_table(b"/Game/Sides", MirrorAxis::Y, &NAMES.map(|name| pair(name, name)), &curves, &[]);
    assert!(build.read_fragment("/Game/Sides").unwrap().contains("axis = \"y\""));
    let plan = loaded(build);
    let mut character = Character::new(&plan);
    character.update(&Controls::new(&plan).snapshot(), Step::from_f32_seconds(0.5).unwrap());
    let values = character.evaluate(&mut Workspace::default()).curves().to_vec();
    let value = |name: &str| values[plan.curves().iter().position(|curve| curve == name).unwrap()];
    assert!(value("blink") == 0.0 && (value("wink") - 0.5).abs() < 1e-4, "{values:?}");
}

#[test]
fn a_sub_plans_assets_are_listed_and_exported_for_the_command() {
    let folder = tempfile::tempdir().unwrap();
    let (top, text) = (folder.path().join("top.plan.toml"), text_of("{ plan = 'legs.plan.toml' }", ""));
    let legs = text_of(
        "{ blend_space = { asset = '/Game/Moves', x = 25 } }",
        "[clips]\nown.file.asset = '/Game/Own'",
    );
    fs::write(folder.path().join("legs.plan.toml"), legs).unwrap();
    fs::write(&top, &text).unwrap();
    let place = folder.path().to_str().unwrap().as_bytes();
    let mut build = new_build(b"top.plan.toml", place, text.as_bytes());
    let names =
        |assets: Vec<ffi::NamedAsset>| assets.into_iter().map(|it| String::from_utf8(it.name).unwrap());
    assert!(names(build.fragment_assets()).eq(["/Game/Moves"]));
    build.add_blend_space(
        SPACE,
        &[LINE],
        &[sample("/Game/Low", [0.0; 2], 1.0), sample("/Game/High", [100.0, 0.0], 1.0)],
    );
    assert!(names(build.assets()).eq([SKELETON, "/Game/Own", "/Game/Low", "/Game/High"]));
    for (name, start) in names(build.assets()).zip([0.0, 0.0, 0.0, 40.0]) {
        assert_eq!(build.add_document(name.as_bytes(), &lift(start)), Status::Ok);
    }
    assert_eq!(build.export_documents(place, &mut Vec::new()), Status::Ok);

    let compile = || Files::new(Some(folder.path().into())).compile(&top, poseplan::Target::Editor);
    let compiled = compile().unwrap();
    assert!((height(&compiled.plan, 0.5) - 15.0).abs() < 1e-3);
    assert!(compiled.manifest.dependencies.iter().any(|source| source.name == "/Game/Moves"));
    for (fragment, cause) in [("format = 2", "UnsupportedFormat"), ("[", "is damaged"), ("", "no `format`")] {
        fs::write(folder.path().join("Game/Moves.fragment.toml"), fragment).unwrap();
        let problem = compile().unwrap_err().0[0].to_string();
        assert!(problem.contains(cause) && problem.contains("legs.plan.toml:4"), "{problem}");
    }
}
