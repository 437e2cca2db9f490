//! What is saved is what is loaded.

use crate::support::{FIXTURE, document, mark, rig, wave};
use poseplan::Ticks;
use poseplan::contract::RootPolicy;
use poseplan::keys::{Channel, Interpolation};
use poseplan_compiler::{SourceClip, SourceCurve, SourceDocument};
use poseplan_test_data::{animation_files, data_dir};

fn assert_survives(document: &SourceDocument, what: &str) {
    let loaded =
        SourceDocument::from_text(what, &document.to_text()).unwrap_or_else(|problem| panic!("{problem}"));
    assert!(loaded == *document, "{what}");
    // Unlike `==`, the hash tells 0 from -0.
    assert_eq!(loaded.content_hash(), document.content_hash(), "{what}");
}

#[test]
fn the_format_1_fixture_loads_and_saves_unchanged() {
    assert_eq!(SourceDocument::from_text("wave", FIXTURE), Ok(wave()));
    assert_eq!(wave().to_text(), FIXTURE.replace("\r\n", "\n"));
}

#[test]
fn clips_of_every_real_file_survive_bit_for_bit() {
    let Some(data) = data_dir() else { return };
    for path in animation_files(&data) {
        let mut document = poseplan_import::import_file(&path).unwrap().with_warnings(Vec::new());
        let stride = document.clips.len().div_ceil(4).max(1);
        document.clips = document.clips.into_iter().step_by(stride).collect();
        assert_survives(&document, &path.display().to_string());
    }
}

#[test]
fn any_float_tick_and_name_survives() {
    let sweep = (0..=1e9f32.to_bits()).step_by(65_521).map(f32::from_bits);
    let edges = [f32::from_bits(1), f32::MIN_POSITIVE, 7.038_531e-26, 1e9];
    let values: Vec<f32> = sweep.chain(edges).flat_map(|value| [value, -value]).collect();
    let (day, count) = (Ticks::SECOND.0 * 86_400, values.len() as i64);
    let times = (0..count).map(|key| Ticks(day - (count - 1 - key) * (2 * day / count - 7))).collect();
    let name = "a \"b\"\n\\ é/骨\0";
    let curve =
        SourceCurve { name: name.into(), keys: Channel::new(Interpolation::Step, times, values).unwrap() };
    let mut clip = SourceClip::new(name, Ticks(day - 1), vec![Default::default(); 4], vec![curve]);
    clip.events = (0..50).map(|tick| poseplan::Mark { name: name.into(), time: Ticks(tick) }).collect();
    assert_survives(&document(rig(&["1", "1/0", "1/0", "1/0/0#1"]), vec![clip]), "edges");
}

#[test]
fn an_unknown_root_policy_survives() {
    let mut document = wave();
    document.root_policy = RootPolicy::Unknown("orbit".into());
    assert_survives(&document, "orbit");
}

#[test]
fn the_content_hash_follows_playback_and_nothing_else() {
    let hash_after = |change: fn(&mut SourceDocument)| {
        let mut document = wave();
        change(&mut document);
        document.content_hash()
    };
    assert_eq!(
        hash_after(|wave| (wave.revision, wave.origin.up_axis) = (9, "+Z".into())),
        wave().content_hash()
    );
    let changes: [fn(&mut SourceDocument); 10] = [
        |wave| wave.rest_is_trusted = false,
        |wave| wave.virtual_bones.clear(),
        |wave| wave.root_policy = RootPolicy::Locked,
        |wave| wave.clips[0].name.push('2'),
        |wave| wave.clips[0].duration.0 += 1,
        |wave| wave.clips[0].bones.swap(3, 4),
        |wave| wave.clips[0].curves.clear(),
        |wave| wave.clips[0].events[0] = mark("hello", 0.26),
        |wave| wave.clips[0].markers.clear(),
        |wave| wave.clips[0].requires.clear(),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        assert_ne!(hash_after(change), wave().content_hash(), "change {index}");
    }
}
