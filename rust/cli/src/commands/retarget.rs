//! `poseplan retarget`.

use super::documents::{ClipArgs, in_file};
use super::files;
use super::poses::number;
use crate::output::{Failure, Outcome, Output, problems_json, report};
use poseplan::Ticks;
use poseplan::glam::Vec3;
use poseplan_cli::picture::{self, NEUTRAL_COLOUR, Panel, SIDE_VIEW, Sheet};
use poseplan_compiler::retarget::{Figure, Profile, Review};
use poseplan_compiler::{AssetRef, Problem, Resolver};
use poseplan_import::{Files, Folder};
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};

const MOMENTS: usize = 6;
/// Nearly head on, where crossed limbs and raised shoulders show.
const FRONT_VIEW: Vec3 = Vec3::new(0.2, -1.0, -0.14);

#[derive(clap::Args)]
pub struct Args {
    /// The file with the clip
    source: PathBuf,
    /// A file with the skeleton that it is to play on
    target: PathBuf,
    /// The profile, as `poseplan profile` drafts it
    #[arg(long, value_name = "FILE")]
    profile: PathBuf,
    #[command(flatten)]
    clip: ClipArgs,
    /// Draw the source and the result, from the side and the front
    #[arg(long, value_name = "FILE.png")]
    picture: Option<PathBuf>,
}

impl Args {
    pub fn run(self, inputs: &Files, out: &mut Output) -> Outcome {
        if let Some(path) = self.picture.as_ref().filter(|path| !files::has_extension(path, "png")) {
            return Err(files::unwritable(path, "a picture's name must end in `.png`").into());
        }
        let name = self.profile.display().to_string();
        let profile =
            Profile::read(&name, &Folder(PathBuf::new()).read_text(&AssetRef::File(name.clone()))?)?;
        let source = inputs.import(&self.source)?;
        let target = inputs.import(&self.target)?;
        report(&source.warnings);
        report(&target.warnings);
        let clip = source.clip(&self.clip.choice()).map_err(|problem| in_file(&self.source, problem))?;
        let times = moments(clip.duration);
        let review = profile.review(&source, clip, &target, &times)?;
        report(&review.result.warnings);
        if let Some(path) = &self.picture {
            draw(path, &review, &times, &self.target)?;
        }
        write_figures(out, &review)?;
        if review.misses.is_empty() { Ok(()) } else { Err(Failure::Refused(review.misses)) }
    }
}

/// Spread over the clip by the golden ratio, as even steps can meet a gait at one phase every time.
fn moments(duration: Ticks) -> [Ticks; MOMENTS] {
    const GOLDEN: f64 = 0.618_034;
    std::array::from_fn(|index| {
        let share = (index as f64 + ((index + 1) as f64 * GOLDEN).fract()) / MOMENTS as f64;
        Ticks::from_seconds(duration.seconds() * share)
    })
}

fn write_figures(out: &mut Output, review: &Review) -> Outcome {
    let (clip, quality) = (&review.result.clip, review.result.quality);
    if out.is_json {
        return out.json(&json!({
            "clip": clip.name,
            "scale": number(quality.scale),
            "contacts": quality.contacts,
            "foot_height": number(quality.foot_height),
            "foot_slide": number(quality.foot_slide),
            "limb_angle": number(quality.limb_angle),
            "problems": problems_json(&[&review.result.warnings[..], &review.misses].concat()),
        }));
    }
    writeln!(out, "{}: {:.3} s, scaled by {:.3}", clip.name, clip.duration.seconds(), quality.scale)?;
    writeln!(out, "  contacts     {:6}", quality.contacts)?;
    writeln!(
        out,
        "  foot_height  {:6.2} cm from the ground, at worst, during a contact",
        quality.foot_height
    )?;
    writeln!(out, "  foot_slide   {:6.2} cm more than the source's", quality.foot_slide)?;
    Ok(writeln!(out, "  limb_angle   {:6.2} degrees from the source's", quality.limb_angle)?)
}

fn draw(path: &Path, review: &Review, times: &[Ticks], target: &Path) -> Result<(), Problem> {
    let [source, result] = &review.figures;
    let (clip, target) = (&review.result.clip.name, target.file_name().unwrap_or_default().to_string_lossy());
    let mut rows = [
        row(source, times, format!("{clip}, from its right"), SIDE_VIEW),
        row(result, times, format!("on {target}"), SIDE_VIEW),
        row(source, times, format!("{clip}, from the front"), FRONT_VIEW),
        row(result, times, format!("on {target}"), FRONT_VIEW),
    ];
    rows[3][0].legend = vec![(0, "left".into()), (1, "right".into())];
    files::replace(path, &picture::render_rows(&rows).map_err(|error| files::unwritable(path, error))?)
}

/// The reference pose has a sheet of its own, as its spread arms would widen every panel.
fn row<'a>(figure: &'a Figure, times: &[Ticks], title: String, view: Vec3) -> Vec<Sheet<'a>> {
    let colours: Vec<usize> = figure.sides.iter().map(|side| side.unwrap_or(NEUTRAL_COLOUR)).collect();
    let panel = |caption, pose: &Vec<_>| Panel {
        caption,
        pose: pose.clone(),
        colours: colours.clone(),
        markers: Vec::new(),
        mover: None,
    };
    let sheet = |title, panels| Sheet { skeleton: &figure.skeleton, title, panels, legend: Vec::new(), view };
    let moments = times
        .iter()
        .zip(&figure.poses[1..])
        .map(|(time, pose)| panel(format!("{:.2} s", time.seconds()), pose));
    vec![
        sheet("reference pose".into(), vec![panel(String::new(), &figure.poses[0])]),
        sheet(title, moments.collect()),
    ]
}
