//! `poseplan edit`.

mod values;

pub(super) use values::mark_text;

use super::documents::{ClipArgs, DocumentFile, in_file};
use crate::output::{Outcome, Output};
use poseplan::Mark;
use poseplan::contract::VirtualBone;
use poseplan_compiler::{Code, Problem, SourceClip, SourceCurve, SourceDocument, find_bone};
use poseplan_import::Files;
use std::path::PathBuf;
use values::{CurveKeys, MarkPattern, VirtualBoneNames};

#[derive(clap::Args)]
#[command(after_help = "Flags may be repeated. Removals come before additions, and all apply or none does.")]
pub struct Args {
    /// A .clip.json file
    document: PathBuf,
    #[command(flatten)]
    clip: ClipArgs,
    #[command(flatten)]
    clip_changes: Option<ClipChanges>,
    /// Add a bone that stands where TARGET is, as a child of SOURCE
    #[arg(long, value_name = "NAME=SOURCE,TARGET")]
    add_virtual_bone: Vec<VirtualBoneNames>,
    /// Remove a virtual bone
    #[arg(long, value_name = "NAME")]
    remove_virtual_bone: Vec<String>,
    /// What the root's keys mean: animated, root_motion or locked
    #[arg(long, value_name = "POLICY")]
    root_policy: Option<String>,
}

#[derive(clap::Args)]
struct ClipChanges {
    /// Rename the clip
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    rename: Option<String>,
    /// Add an event, such as step@0.25
    #[arg(long, value_name = "NAME@SECONDS", value_parser = values::mark)]
    add_event: Vec<Mark>,
    /// Remove every event of this name, or the one at this time
    #[arg(long, value_name = "NAME[@SECONDS]")]
    remove_event: Vec<MarkPattern>,
    /// Add a sync marker, such as left@0
    #[arg(long, value_name = "NAME@SECONDS", value_parser = values::mark)]
    add_marker: Vec<Mark>,
    /// Remove every sync marker of this name, or the one at this time
    #[arg(long, value_name = "NAME[@SECONDS]")]
    remove_marker: Vec<MarkPattern>,
    /// Add a curve of linear keys, such as grip=0:0,0.5:1
    #[arg(long, value_name = "NAME=SECONDS:VALUE,...")]
    add_curve: Vec<CurveKeys>,
    /// Remove a curve
    #[arg(long, value_name = "NAME")]
    remove_curve: Vec<String>,
    /// Add an asset of the host's that must be mounted before the clip is bound
    #[arg(long, value_name = "ASSET")]
    add_requirement: Vec<String>,
    /// Remove a requirement
    #[arg(long, value_name = "ASSET")]
    remove_requirement: Vec<String>,
}

impl Args {
    pub fn run(&self, inputs: &Files, out: &mut Output) -> Outcome {
        let file = DocumentFile::hold(&inputs.locate(&self.document)?)?;
        let mut copy = file.open()?;
        let changed = copy.edit(|draft| self.apply(draft), |text| file.save(text));
        let changed = changed.map_err(|problem| in_file(&self.document, problem))?;
        file.announce(out, copy.document(), changed, &[])
    }

    fn apply(&self, draft: &mut SourceDocument) -> Result<(), Problem> {
        if let Some(changes) = &self.clip_changes {
            let chosen = draft.clip(&self.clip.choice())?;
            let index = draft.clips.iter().take_while(|clip| !std::ptr::eq(*clip, chosen)).count();
            changes.apply(&mut draft.clips[index])?;
        }
        remove_named(&mut draft.virtual_bones, &self.remove_virtual_bone, "virtual bone", |bone| &bone.name)?;
        for VirtualBoneNames { name, source, target } in &self.add_virtual_bone {
            let (source, target) = (find_bone(&draft.skeleton, source)?, find_bone(&draft.skeleton, target)?);
            add(&mut draft.virtual_bones, VirtualBone { name: name.clone(), source, target });
        }
        if let Some(name) = &self.root_policy {
            draft.root_policy = name.clone().into();
        }
        Ok(())
    }
}

impl ClipChanges {
    fn apply(&self, clip: &mut SourceClip) -> Result<(), Problem> {
        change_marks(&mut clip.events, &self.remove_event, &self.add_event, "event")?;
        change_marks(&mut clip.markers, &self.remove_marker, &self.add_marker, "marker")?;
        remove_named(&mut clip.curves, &self.remove_curve, "curve", |curve| &curve.name)?;
        for CurveKeys { name, keys } in &self.add_curve {
            let bad_keys = |error| Problem::error(Code::InvalidValue, format!("curve `{name}`: {error}"));
            add(&mut clip.curves, SourceCurve { name: name.clone(), keys: keys.clone().map_err(bad_keys)? });
        }
        remove_named(&mut clip.requires, &self.remove_requirement, "requirement", |name| name)?;
        self.add_requirement.iter().for_each(|name| add(&mut clip.requires, name.clone()));
        clip.name = self.rename.as_ref().unwrap_or(&clip.name).clone();
        Ok(())
    }
}

/// Adding what is already there changes nothing, so a script may be run twice.
fn add<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}

fn remove_named<T>(
    items: &mut Vec<T>,
    names: &[String],
    what: &str,
    name_of: fn(&T) -> &String,
) -> Result<(), Problem> {
    if let Some(name) = names.iter().find(|&name| items.iter().all(|item| name_of(item) != name)) {
        let problem = Problem::error(Code::NothingToRemove, format!("there is no {what} `{name}`"));
        return Err(problem.suggesting(name, items.iter().map(name_of)));
    }
    items.retain(|item| !names.contains(name_of(item)));
    Ok(())
}

fn change_marks(
    marks: &mut Vec<Mark>,
    removed: &[MarkPattern],
    added: &[Mark],
    what: &str,
) -> Result<(), Problem> {
    if let Some(pattern) = removed.iter().find(|pattern| !marks.iter().any(|mark| pattern.matches(mark))) {
        let problem = Problem::error(Code::NothingToRemove, format!("there is no {what} `{}`", pattern.text));
        return Err(problem.suggesting(&pattern.text, marks.iter().map(mark_text)));
    }
    marks.retain(|mark| !removed.iter().any(|pattern| pattern.matches(mark)));
    for mark in added {
        if !marks.iter().any(|other| values::is_same_mark(mark, other)) {
            marks.push(mark.clone());
        }
    }
    Ok(())
}
