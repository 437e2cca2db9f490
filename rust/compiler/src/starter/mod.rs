//! A first plan for a team's clips, which includes the stock locomotion plan.

mod bones;
mod choices;
mod takes;
mod words;

use crate::plan::stock_wants;
use crate::retarget::quoted;
use crate::{Code, Problem, Refusal, SourceDocument};
use choices::Choice;
use poseplan::Skeleton;
use std::cmp::Reverse;
use takes::{Take, Travel};

const STOCK: &str = "locomotion";
/// How many files are tried as the skeleton, each against every other.
const RIGS_TRIED: usize = 16;

/// Plan text for a person to review.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Starter {
    /// The plan.
    pub text: String,
    /// The file that it takes its skeleton from.
    pub skeleton: String,
    /// The wanted clips that it supplies.
    pub clips: Vec<String>,
    /// Those of them that no name matched, and that were chosen by their motion or as the next best.
    pub guessed: Vec<String>,
    /// How many clips it leaves in comments.
    pub unused: usize,
}

/// Drafts one from animation files, each with its path from the plan's folder.
pub fn starter_plan(files: &[(String, SourceDocument)]) -> Result<Starter, Refusal> {
    let no_clips = || Problem::error(Code::UnknownClip, "there is no animation clip here");
    let ((rig_path, rig), pairs) =
        pick_rig(files).filter(|(_, pairs)| pairs.contains(&true)).ok_or_else(no_clips)?;
    let takes_of = |is_paired: bool| -> Vec<Take<'_>> {
        let files = files.iter().zip(&pairs).filter(|(_, pairs)| **pairs == is_paired);
        files.flat_map(|((path, document), _)| Take::all_of(path, document)).collect()
    };
    let (takes, strangers, wants) = (takes_of(true), takes_of(false), stock_wants(STOCK)?);
    let choices = choices::choose(&wants, &takes);
    let is_used = |at: usize| choices.iter().any(|it| it.take == at || it.base == Some(at));
    let unused: Vec<&Take<'_>> = (0..takes.len()).filter(|&at| !is_used(at)).map(|at| &takes[at]).collect();
    let lacking =
        wants.iter().filter(|want| want.is_required && choices.iter().all(|it| it.want.name != want.name));
    let text = [
        "# `poseplan check` lists the clips that the stock plan could use, and what each would add.\n"
            .to_owned(),
        format!("format = 1\nskeleton = {}\n\n", quoted(rig_path)),
        bones_table(&rig.skeleton),
        format!("\n[clips]\n{}", clip_lines(&choices, &takes, &rig.skeleton)),
        lacking
            .map(|want| format!("# {} = {{ file = \"\" }}  # required: {}\n", want.name, want.adds))
            .collect(),
        comments("Not matched to a clip that the stock plan wants:", &unused),
        comments(
            "Made for another skeleton, so they need a `retarget` profile:",
            &Vec::from_iter(&strangers),
        ),
        format!("\n[[layers]]\nname = \"{STOCK}\"\nsource = {{ plan = {{ stock = \"{STOCK}\" }} }}\n"),
    ];
    let name = |choice: &Choice<'_>| choice.want.name.clone();
    Ok(Starter {
        text: text.concat(),
        skeleton: rig_path.clone(),
        clips: choices.iter().map(name).collect(),
        guessed: choices.iter().filter(|it| it.guess.is_some()).map(name).collect(),
        unused: unused.len() + strangers.len(),
    })
}

/// The file that the most clips pair with, and for each file whether it has clips that do.
fn pick_rig(files: &[(String, SourceDocument)]) -> Option<(&(String, SourceDocument), Vec<bool>)> {
    let contracts: Vec<_> = files.iter().map(|(_, document)| document.contract()).collect();
    let mut likely: Vec<usize> = (0..files.len()).collect();
    likely.sort_by_key(|&at| {
        let document = &files[at].1;
        (!document.rest_is_trusted, Reverse(document.skeleton.bones().len()), !document.clips.is_empty())
    });
    let mut seen = std::collections::HashSet::new();
    let tried =
        likely.into_iter().filter(|&at| seen.insert(contracts[at].hash())).take(RIGS_TRIED).map(|rig| {
            let pairs = |at: usize| {
                !files[at].1.clips.is_empty() && contracts[at].compare(&contracts[rig]).refusal.is_none()
            };
            (&files[rig], (0..files.len()).map(pairs).collect::<Vec<bool>>())
        });
    tried.min_by_key(|(_, pairs)| {
        Reverse(files.iter().zip(pairs).filter(|it| *it.1).map(|((_, it), _)| it.clips.len()).sum::<usize>())
    })
}

fn bones_table(skeleton: &Skeleton) -> String {
    let lines = bones::aliases(skeleton).map(|(alias, bone)| match bone.or(skeleton.find(alias).ok()) {
        Some(bone) => format!("{alias} = {}\n", quoted(&skeleton.label(bone))),
        None => format!("# {alias} = \"\"  # not found by its name\n"),
    });
    format!("[bones]  # the stock plan's name = this rig's\n{}", lines.concat())
}

fn clip_lines(choices: &[Choice<'_>], takes: &[Take<'_>], skeleton: &Skeleton) -> String {
    let hips = bones::hips(skeleton).map_or("pelvis".to_owned(), |hips| skeleton.label(hips));
    let from_hips = |how| format!(", root_motion = {{ from = {}, {how} = true }}", quoted(&hips));
    let is_turn = |take: &Take<'_>| take.meaning.as_ref().is_some_and(|it| it.terms.contains("turn"));
    let is_captured = choices.iter().any(|choice| takes[choice.take].travel(false) == Travel::OnHips);
    let (mut text, mut bases) = (String::new(), Vec::new());
    for Choice { want, take, guess, base } in choices {
        let take = &takes[*take];
        let motion = match take.travel(is_turn(take)) {
            _ if want.is_additive => String::new(),
            // A capture that stands is somewhere in its room, facing any way.
            Travel::InPlace if is_captured => from_hips("straight"),
            Travel::InPlace if want.has_root_motion => ", root_motion = false".to_owned(),
            Travel::InPlace => String::new(),
            Travel::OnRoot => ", root_motion = true".to_owned(),
            Travel::OnHips if is_turn(take) => from_hips("yaw"),
            Travel::OnHips => from_hips("straight"),
        };
        let base = base.map(|base| {
            let name = format!("{}_centre", want.name.split('_').next().unwrap_or_default());
            if !bases.contains(&name) {
                text += &format!("{name} = {{ {} }}\n", takes[base].keys());
                bases.push(name.clone());
            }
            format!(", base = {{ clip = \"{name}\" }}")
        });
        let (base, guess) = (base.unwrap_or_default(), guess.map(|why| format!("  # a guess: {why}")));
        text +=
            &format!("{} = {{ {}{motion}{base} }}{}\n", want.name, take.keys(), guess.unwrap_or_default());
    }
    text
}

fn comments(heading: &str, takes: &[&Take<'_>]) -> String {
    let lines: String = takes.iter().map(|take| format!("#   {{ {} }}\n", take.keys())).collect();
    if lines.is_empty() { lines } else { format!("\n# {heading}\n{lines}") }
}
