//! Compiling the plan again when it, or a file that it reads, is saved.

use crate::commands::view::{scene, surface};
use poseplan::Target;
use poseplan_compiler::{Code, Problem};
use poseplan_import::{Files, OpenedPlan};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

const LOOK_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Source {
    pub plan: PathBuf,
    pub mesh: Option<PathBuf>,
    pub target: Option<Target>,
    pub inputs: Files,
}

#[derive(Default)]
pub struct Compile {
    /// With its scene.
    pub playable: Option<(OpenedPlan, Value)>,
    pub problems: Vec<Problem>,
    pub is_mesh_refused: bool,
    asked_for: Vec<PathBuf>,
}

impl Source {
    fn compile(&self) -> Compile {
        match self.inputs.open_plan_noting(&self.plan, self.target) {
            (Ok(opened), asked_for) => Compile { asked_for, ..self.with_scene(opened) },
            (Err(refusal), asked_for) => Compile { problems: refusal.0, asked_for, ..Compile::default() },
        }
    }

    fn with_scene(&self, opened: OpenedPlan) -> Compile {
        let (mesh, warning) = match surface::find(&opened, self.mesh.as_deref(), &self.inputs) {
            Ok(found) => found,
            Err(problem) => {
                return Compile { problems: vec![problem], is_mesh_refused: true, ..Compile::default() };
            }
        };
        let title = self.plan.file_name().unwrap_or_default().to_string_lossy();
        let (scene, problems) =
            (scene::json(&title, &opened.plan, None, mesh), opened.warnings.iter().cloned());
        Compile {
            problems: problems.chain(warning).collect(),
            playable: Some((opened, scene)),
            ..Compile::default()
        }
    }
}

type Stamp = Option<(SystemTime, u64)>;

fn stamp(file: &Path) -> Stamp {
    let facts = file.metadata().ok()?;
    Some((facts.modified().ok()?, facts.len()))
}

pub struct Watch {
    source: Source,
    /// Every file that any compile has asked for, as it was before the last.
    stamps: BTreeMap<PathBuf, Stamp>,
    looked: Instant,
    /// On a thread of its own, so that the old plan plays on meanwhile.
    compiling: Option<JoinHandle<Compile>>,
}

impl Watch {
    /// With the first compile.
    pub fn start(source: Source) -> (Self, Compile) {
        let stamps = [(source.plan.clone(), stamp(&source.plan))].into();
        let first = source.compile();
        let mut watch = Self { source, stamps, looked: Instant::now(), compiling: None };
        watch.follow(&first);
        (watch, first)
    }

    fn follow(&mut self, compile: &Compile) {
        for file in compile.asked_for.iter().chain(&self.source.mesh).cloned() {
            self.stamps.entry(file).or_insert_with_key(|file| stamp(file));
        }
    }

    /// A compile that has just ended, if there is one.
    pub fn poll(&mut self, is_forced: bool) -> Option<Compile> {
        if let Some(thread) = self.compiling.take_if(|thread| thread.is_finished()) {
            let problems = vec![Problem::error(Code::InternalError, "the compiler failed")];
            let compile = thread.join().unwrap_or(Compile { problems, ..Compile::default() });
            self.follow(&compile);
            return Some(compile);
        }
        if self.compiling.is_none() && (is_forced || self.looked.elapsed() >= LOOK_INTERVAL) {
            self.looked = Instant::now();
            let mut has_changed = is_forced;
            for (file, known) in &mut self.stamps {
                let now = stamp(file);
                has_changed |= std::mem::replace(known, now) != now;
            }
            self.compiling =
                has_changed.then(|| self.source.clone()).map(|it| std::thread::spawn(move || it.compile()));
        }
        None
    }
}
