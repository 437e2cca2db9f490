//! A larger database: every take seven times, as if by performers of other paces and postures.

use crate::walker::random;
use poseplan::glam::{Quat, Vec3};
use poseplan::keys::{Channel, KeyValue};
use poseplan::{Plan, Ticks};
use poseplan_compiler::{AssetRef, Code, Problem, SourceDocument, compile};
use std::error::Error;
use std::path::Path;
use std::sync::Arc;

const PACES: [f64; 7] = [1.0, 0.79, 0.86, 0.93, 1.07, 1.14, 1.21];
/// The most that a performer holds each bone off the capture, about each axis.
const POSTURE_DEGREES: f64 = 4.0;

fn changed<T: KeyValue>(keys: &Option<Channel<T>>, pace: f64, change: impl Fn(T) -> T) -> Option<Channel<T>> {
    let keys = keys.as_ref()?;
    let times = keys.times().iter().map(|time| Ticks::from_seconds(time.seconds() / pace)).collect();
    Channel::new(keys.interpolation(), times, keys.values().iter().copied().map(change).collect()).ok()
}

fn performed(mut document: SourceDocument, performer: usize) -> SourceDocument {
    let (pace, mut seed) = (PACES[performer], performer as u64);
    for clip in &mut document.clips {
        clip.duration = Ticks::from_seconds(clip.duration.seconds() / pace);
        for bone in &mut clip.bones {
            let turn =
                [(); 3].map(|()| ((2.0 * random(&mut seed) - 1.0) * POSTURE_DEGREES).to_radians() as f32);
            bone.rotation =
                changed(&bone.rotation, pace, |key| key * Quat::from_scaled_axis(Vec3::from(turn)));
            bone.translation = changed(&bone.translation, pace, |key| key);
        }
    }
    document
}

/// The example's plan, with a clip `pN_NAME` from the file `N@FILE` for each performer.
pub fn plan(example: &Path) -> Result<Arc<Plan>, Box<dyn Error>> {
    let text = std::fs::read_to_string(example)?;
    let (head, clips) = text.split_at(text.find("[clips.").ok_or("the example has no clips")?);
    let (settings, list) = head.split_once("clips = [\n").ok_or("the example has no database")?;
    let settings = settings.replace("pose = \"", "pose = \"p0_");
    let (mut entries, mut declared) = (String::new(), String::new());
    for performer in 0..PACES.len() {
        for line in list.lines().filter(|line| line.contains('"')) {
            entries += &line.replacen('"', &format!("\"p{performer}_"), 1);
        }
        declared += &clips
            .replace("[clips.", &format!("\n[clips.p{performer}_"))
            .replace("../../../shared/data/accad/", &format!("{performer}@"));
    }
    let resolver = |asset: &AssetRef| {
        let name = asset.to_string();
        let (performer, file) = name.split_once('@').unwrap_or(("0", &name));
        let performer = performer.parse().map_err(|_| Problem::error(Code::FileUnreadable, name.clone()))?;
        let file = example
            .with_file_name("../../../shared/data/accad")
            .join(file.rsplit('/').next().unwrap_or(file));
        let document = poseplan_import::import_file(&file)?;
        Ok(Arc::new(if performer == 0 { document } else { performed(document, performer) }))
    };
    Ok(compile("large.plan.toml", &format!("{settings}clips = [{entries}]\n{declared}"), &resolver)?.plan)
}
