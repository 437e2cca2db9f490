//! The stock plan on the demo character and on real clips, and films of what it does.

use super::minute::{self, MINUTE};
use poseplan::glam::DVec3;
use poseplan::{Plan, Target, Transform, Workspace};
use poseplan_import::Files;
use poseplan_test_data::data_dir;
use std::path::Path;
use std::sync::{Arc, LazyLock};

pub struct Set {
    pub name: &'static str,
    pub plan: Arc<Plan>,
    /// The left ones of: thigh, calf, foot, toe, hand. `Set::sides` gives the right.
    bones: [&'static str; 5],
    sides: [&'static str; 2],
    weapon: &'static str,
}

#[derive(Clone, Copy)]
pub enum Joint {
    Hip,
    Knee,
    Ankle,
    Toe,
    Hand,
}

pub struct Still {
    pub seconds: f64,
    /// The machine's, with the seconds since it was entered.
    pub state: (String, f64),
    /// The legs' clip, and its time.
    pub clip: (String, f64),
    pub capsule: DVec3,
    placement: poseplan::host::Placement,
    pose: Vec<Transform>,
    curves: Vec<f32>,
}

pub static DEMO: LazyLock<Set> = LazyLock::new(|| Set {
    name: "demo",
    plan: minute::demo_plan(poseplan_demo_character::locomotion()),
    bones: ["thigh_l", "calf_l", "foot_l", "ball_l", "hand_l"],
    sides: ["_l", "_r"],
    weapon: "rifle",
});

pub static ACCAD: LazyLock<Option<Set>> = LazyLock::new(|| Set::accad(None));

pub static QUATERNIUS: LazyLock<Option<Set>> = LazyLock::new(|| Set::quaternius(None));

/// An example plan. With an `edit`, it includes a copy of the stock plan in which one text stands for another.
fn example(file: &str, edit: Option<[&str; 2]>) -> Option<Arc<Plan>> {
    let (data, root) = (data_dir()?, Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let mut path = root.join("examples").join(file);
    if let Some([old, new]) = edit {
        let stock = std::fs::read_to_string(root.join("Content/Plans/locomotion.plan.toml")).unwrap();
        assert!(stock.contains(old), "the stock plan has no `{old}`");
        let name = format!("{}-{}", std::thread::current().name()?.replace(':', ""), file.replace('/', "-"));
        let text = std::fs::read_to_string(&path).unwrap();
        let text = text.replace("../../../shared/data", &data.display().to_string().replace('\\', "/"));
        path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
        std::fs::write(path.with_file_name(format!("stock-{name}")), stock.replace(old, new)).unwrap();
        std::fs::write(&path, text.replace("{ stock = \"locomotion\" }", &format!("'stock-{name}'")))
            .unwrap();
    }
    let compiled = Files::new(None).compile(&path, Target::Client).unwrap_or_else(|it| panic!("{it}"));
    Some(compiled.plan)
}

impl Set {
    pub fn accad(edit: Option<[&str; 2]>) -> Option<Self> {
        Some(Self {
            name: "ACCAD",
            plan: example("accad/hero.plan.toml", edit)?,
            bones: ["LeftUpLeg", "LeftLeg", "LeftFoot", "LeftToeBase", "LeftHand"],
            sides: ["Left", "Right"],
            weapon: "unarmed",
        })
    }

    pub fn quaternius(edit: Option<[&str; 2]>) -> Option<Self> {
        Some(Self {
            name: "Quaternius",
            plan: example("quaternius/locomotion.plan.toml", edit)?,
            bones: ["DEF-thigh.L", "DEF-shin.L", "DEF-foot.L", "DEF-toe.L", "DEF-hand.L"],
            sides: [".L", ".R"],
            weapon: "pistol",
        })
    }

    /// The real ones are left out where there is no data.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        [Some(&*DEMO), ACCAD.as_ref(), QUATERNIUS.as_ref()].into_iter().flatten()
    }

    /// The demo's minute, with this set's weapon, and without the montages that it lacks.
    pub fn minute(&self, fps: u32) -> String {
        let is_playable =
            |line: &&str| self.plan.montage("firing").is_some() || !line.contains("play_montage");
        let text = MINUTE.lines().filter(is_playable).collect::<Vec<_>>().join("\n");
        format!("fps = {fps}\n{}", text.replace("\"rifle\"", &format!("'{}'", self.weapon)))
    }

    pub fn film(&self, scenario: &str) -> Vec<Still> {
        let (mut stills, mut workspace) = (Vec::new(), Workspace::new());
        minute::record(&self.plan, scenario, |player, mover| {
            let character = player.character();
            assert_eq!(character.diagnostics(), [], "{} at {:?}", self.name, character.clock());
            let (layer, mut pose) =
                (character.explain().overrides.remove(0), character.evaluate(&mut workspace));
            let nodes =
                || layer.nodes.iter().flat_map(|line| [line.split([' ', ',']).filter(|it| !it.is_empty())]);
            let mut from_machine = nodes().map(Vec::from_iter).skip_while(|words| words[0] != "machine");
            let machine = from_machine.next().unwrap();
            let clip = from_machine.find(|words| words[0] == "clip").unwrap()[1];
            let time = layer.clips.iter().find(|it| it.clip == clip).unwrap().time;
            stills.push(Still {
                seconds: character.clock().seconds(),
                state: (machine[4].to_owned(), machine[1].parse().unwrap()),
                clip: (clip.to_owned(), time),
                capsule: mover.position(),
                placement: mover.owner().placement,
                pose: pose.component_transforms().to_vec(),
                curves: pose.curves().to_vec(),
            });
        });
        stills
    }

    /// In component space. Side 0 is the left.
    pub fn joint(&self, still: &Still, joint: Joint, side: usize) -> Transform {
        let name = self.bones[joint as usize].replace(self.sides[0], self.sides[side]);
        still.pose[self.plan.skeleton().find(&name).unwrap().get()]
    }

    pub fn in_world(&self, still: &Still, joint: Joint, side: usize) -> DVec3 {
        still.capsule + still.placement.rotation * self.joint(still, joint, side).translation.as_dvec3()
    }

    pub fn curve(&self, still: &Still, name: &str) -> f32 {
        still.curves[self.plan.curves().iter().position(|it| it == name).unwrap()]
    }

    pub fn is_planted(&self, still: &Still, side: usize) -> bool {
        self.curve(still, ["left_contact", "right_contact"][side]) > 0.99
    }

    /// A clip's `distance` at a time, and its length.
    pub fn distance(&self, clip: &str, seconds: f64) -> (f64, f64) {
        let clip = self.plan.clips().iter().find(|it| it.name() == clip).unwrap();
        let curve = self.plan.curves().iter().position(|it| it == "distance").unwrap();
        (
            clip.curve_at(curve, poseplan::Ticks::from_seconds(seconds)).unwrap().into(),
            clip.duration().seconds(),
        )
    }
}

/// Each state that is entered, again or not.
pub fn states(film: &[Still]) -> Vec<&str> {
    let is_entry = |at: &usize| {
        *at == 0 || film[*at].state.0 != film[at - 1].state.0 || film[*at].state.1 < film[at - 1].state.1
    };
    (0..film.len()).filter(is_entry).map(|at| film[at].state.0.as_str()).collect()
}

/// A scenario at 60 fps. `at` is its entries, and `mover` the keys of that table.
pub fn scenario(seconds: f64, at: &str, mover: &str) -> String {
    format!("plan = 'it'\nseconds = {seconds}\nat = [{at}]\n[mover]\n{mover}")
}
