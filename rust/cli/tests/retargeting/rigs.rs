//! Skeletons to retarget between, and short ways to do it.

use poseplan::glam::{Quat, Vec3, vec3};
use poseplan::{Bone, BoneIndex, Skeleton, Ticks, Transform};
use poseplan_compiler::retarget::{Profile, Retargeted, draft};
use poseplan_compiler::{ClipChoice, Origin, Refusal, SourceClip, SourceDocument};

pub const UAL: &str = "quaternius-ual/AnimationLibrary_Godot_Standard.gltf";
pub const KAYKIT: &str = "kaykit/Knight.glb";
/// Edits that leave the feet where the rotations put them, however that measures.
pub const UNPLANTED: [(&str, &str); 3] = [
    ("plant = true", "plant = false"),
    ("foot_height = 2.0", "foot_height = 1000.0"),
    ("foot_slide = 2.0", "foot_slide = 1000.0"),
];

pub fn real(file: &str) -> Option<SourceDocument> {
    Some(poseplan_import::import_file(&poseplan_test_data::data_dir()?.join(file)).unwrap())
}

pub fn demo() -> SourceDocument {
    poseplan_demo_character::document()
}

pub fn clip<'a>(document: &'a SourceDocument, name: &str) -> &'a SourceClip {
    document.clip(&ClipChoice::Name(name.into())).unwrap()
}

#[track_caller]
pub fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "no `{old}` in {text}");
        text.replacen(old, new, 1)
    })
}

/// By the drafted profile, after `edits`.
pub fn retarget(
    source: &SourceDocument,
    name: &str,
    target: &SourceDocument,
    edits: &[(&str, &str)],
) -> Result<Retargeted, Refusal> {
    Profile::read("p.toml", &edited(&draft(source, target), edits))?.apply(source, clip(source, name), target)
}

pub fn times(clip: &SourceClip, rate: f64) -> impl Iterator<Item = Ticks> + use<> {
    (0..=(clip.duration.seconds() * rate + 1e-3) as u32)
        .map(move |frame| Ticks::from_seconds(f64::from(frame) / rate))
}

pub fn joint(document: &SourceDocument, clip: &SourceClip, time: Ticks, bone: &str) -> Transform {
    clip.component_pose(&document.skeleton, time)[document.skeleton.find(bone).unwrap().get()]
}

pub fn rest(document: &SourceDocument) -> Vec<Transform> {
    document.skeleton.to_component(document.skeleton.rest_pose())
}

pub fn document(bones: Vec<Bone>) -> SourceDocument {
    let origin = Origin { format: "test".into(), centimetres_per_unit: 1.0, up_axis: "+Z".into() };
    SourceDocument::new(Skeleton::new(bones).unwrap(), true, Vec::new(), origin)
}

/// The same file, with other bones.
pub fn with_bones(document: &SourceDocument, change: impl FnOnce(&mut Vec<Bone>)) -> SourceDocument {
    let (mut changed, mut bones) = (document.clone(), document.skeleton.bones().to_vec());
    change(&mut bones);
    changed.skeleton = Skeleton::new(bones).unwrap();
    changed
}

/// A rig's names. In a limb's, `{L}`, `{l}` and `{Left}` stand for the side.
pub struct Naming {
    pub hips: &'static str,
    pub spine: &'static [&'static str],
    pub neck: &'static str,
    pub head: &'static str,
    /// Collarbone, upper arm, forearm, hand and two joints of the index finger.
    pub arm: [&'static str; 6],
    pub leg: [&'static str; 4],
}

pub const UNREAL: Naming = Naming {
    hips: "pelvis",
    spine: &["spine_01", "spine_02", "spine_03", "spine_04", "spine_05"],
    neck: "neck_01",
    head: "head",
    arm: ["clavicle_{l}", "upperarm_{l}", "lowerarm_{l}", "hand_{l}", "index_01_{l}", "index_02_{l}"],
    leg: ["thigh_{l}", "calf_{l}", "foot_{l}", "ball_{l}"],
};
pub const MIXAMO: Naming = Naming {
    hips: "Hips",
    spine: &["Spine", "Spine1", "Spine2"],
    neck: "Neck",
    head: "Head",
    arm: [
        "{Left}Shoulder",
        "{Left}Arm",
        "{Left}ForeArm",
        "{Left}Hand",
        "{Left}HandIndex1",
        "{Left}HandIndex2",
    ],
    leg: ["{Left}UpLeg", "{Left}Leg", "{Left}Foot", "{Left}ToeBase"],
};
pub const RIGIFY: Naming = Naming {
    hips: "spine",
    spine: &["spine.001", "spine.002", "spine.003"],
    neck: "spine.004",
    head: "spine.006",
    arm: ["shoulder.{L}", "upper_arm.{L}", "forearm.{L}", "hand.{L}", "f_index.01.{L}", "f_index.02.{L}"],
    leg: ["thigh.{L}", "shin.{L}", "foot.{L}", "toe.{L}"],
};

pub fn sided(name: &str, side: usize) -> String {
    name.replace("{L}", ["L", "R"][side])
        .replace("{l}", ["l", "r"][side])
        .replace("{Left}", ["Left", "Right"][side])
}

/// In a T pose, with legs of 70 cm, on a bone called `root`.
pub fn person(prefix: &str, naming: &Naming) -> SourceDocument {
    let mut bones = vec![Bone { name: "root".into(), parent: None, rest: Transform::IDENTITY }];
    let mut add = |parent: u16, name: &str, offset: Vec3| {
        let rest = Transform::rigid(offset, Quat::IDENTITY);
        bones.push(Bone { name: format!("{prefix}{name}"), parent: Some(BoneIndex(parent)), rest });
        bones.len() as u16 - 1
    };
    let hips = add(0, naming.hips, Vec3::Z * 82.0);
    let rise = Vec3::Z * 48.0 / (naming.spine.len() + 1) as f32;
    let chest = naming.spine.iter().fold(hips, |parent, name| add(parent, name, rise));
    let neck = add(chest, naming.neck, rise);
    add(neck, naming.head, Vec3::Z * 9.0);
    let arm = [3.0, 13.0, 25.0, 24.0, 8.0, 3.0].map(|length| Vec3::X * length);
    let leg = [vec3(9.0, 0.0, -4.0), Vec3::Z * -36.0, Vec3::Z * -34.0, vec3(0.0, 12.0, -6.0)];
    for (side, mirror) in [Vec3::ONE, vec3(-1.0, 1.0, 1.0)].into_iter().enumerate() {
        for (mut parent, names, offsets) in [(chest, &naming.arm[..], &arm[..]), (hips, &naming.leg, &leg)] {
            for (name, &offset) in names.iter().zip(offsets) {
                parent = add(parent, &sided(name, side), offset * mirror);
            }
        }
    }
    document(bones)
}
