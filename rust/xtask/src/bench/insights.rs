//! Has Unreal Insights export a trace's timers, and adds them up.

use crate::engine::{Engine, forward_slashes, read_text};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::fs;
use std::path::{Path, PathBuf};

/// The last so many of a run are measured, which leaves out loading and the characters' getting up to speed.
pub const FRAMES: usize = 600;

const FRAME_TIMER: &str = "FEngineLoop::Tick";
const EVALUATE_TIMER: &str = "PosePlan_Evaluate";
const CROWD_JOB_TIMER: &str = "PosePlan_CrowdJob";
const PLUGIN_TIMERS: [&str; 6] = [
    "PosePlan_Snapshot",
    "PosePlan_Update",
    EVALUATE_TIMER,
    "PosePlan_Reports",
    "PosePlan_CrowdBegin",
    CROWD_JOB_TIMER,
];
/// Not plain `Idle`, which is in the names of clips and states.
const WAITING: [&str; 5] = ["Wait", "Stall", "Sleep", "IdleTime", "idle time"];

/// Milliseconds a frame.
pub struct Times {
    pub game_thread: f64,
    pub workers: f64,
    /// The part of both that is inside PosePlan's timers.
    pub plugin: f64,
    /// A crowd's job counts as one.
    pub evaluations: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Frame {
    start_time: f64,
    end_time: f64,
}

/// Times are in seconds.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Timer {
    name: String,
    count: u64,
    incl: f64,
    excl: f64,
}

pub fn measure(engine: &Engine, trace: &Path) -> Result<Times> {
    let filter = format!("-threads=GameThread -timers={FRAME_TIMER} -columns=StartTime,EndTime");
    let [frames] = export(engine, trace, "ExportTimingEvents", [("frames", filter)])?;
    let mut frames: Vec<Frame> = rows(&frames)?;
    // The last frame shuts the game down, and may never end.
    frames.pop();
    ensure!(
        frames.len() >= FRAMES,
        "{} has {} whole frames, and {FRAMES} are needed",
        trace.display(),
        frames.len()
    );
    let (start, end) = (frames[frames.len() - FRAMES].start_time, frames[frames.len() - 1].end_time);

    let filter = |threads| format!("-threads={threads} -startTime={start} -endTime={end}");
    let filters = [("game", filter("GameThread")), ("workers", filter("*Worker*"))];
    let [game, workers] = export(engine, trace, "ExportTimerStatistics", filters)?;
    let (game, workers): (Vec<Timer>, Vec<Timer>) = (rows(&game)?, rows(&workers)?);

    // One thread's exclusive times fill its frames. Otherwise a filter was ignored, or the unit is not seconds.
    let filled = game.iter().map(|timer| timer.excl).sum::<f64>() / (end - start);
    ensure!(
        (0.5..1.05).contains(&filled),
        "the game thread's timers in {} add up to {filled:.2} times its frames' length, so the export is not as expected",
        trace.display()
    );

    let per_frame = |seconds: f64| seconds * 1000.0 / FRAMES as f64;
    let busy = |timers: &[Timer]| {
        let working = timers.iter().filter(|timer| !WAITING.iter().any(|word| timer.name.contains(word)));
        per_frame(working.fold(0.0, |sum, timer| sum + timer.excl))
    };
    let ours = || game.iter().chain(&workers).filter(|timer| PLUGIN_TIMERS.contains(&timer.name.as_str()));
    Ok(Times {
        game_thread: busy(&game),
        workers: busy(&workers),
        plugin: per_frame(ours().fold(0.0, |sum, timer| sum + timer.incl)),
        evaluations: ours()
            .filter(|timer| [EVALUATE_TIMER, CROWD_JOB_TIMER].contains(&timer.name.as_str()))
            .map(|timer| timer.count)
            .sum(),
    })
}

/// Runs one exporter once for each named filter, and returns the tables, which lie beside the trace.
fn export<const N: usize>(
    engine: &Engine,
    trace: &Path,
    exporter: &str,
    filters: [(&str, String); N],
) -> Result<[PathBuf; N]> {
    let tables = filters.each_ref().map(|(name, _)| trace.with_extension(format!("{name}.csv")));
    let mut commands = String::new();
    for (table, (_, filter)) in tables.iter().zip(&filters) {
        commands += &format!("TimingInsights.{exporter} \"{}\" {filter}\n", forward_slashes(table));
    }
    let (list, log) =
        (trace.with_extension(format!("{exporter}.rsp")), trace.with_extension(format!("{exporter}.log")));
    fs::write(&list, commands).with_context(|| format!("cannot write {}", list.display()))?;

    let mut insights = engine.insights()?;
    insights.path("OpenTraceFile", trace).path("abslog", &log).flags(&["-AutoQuit", "-NoUI"]);
    let status =
        insights.option("ExecOnAnalysisCompleteCmd", format!("@={}", forward_slashes(&list))).run()?;
    for table in &tables {
        ensure!(
            table.is_file(),
            "Unreal Insights did not write {} ({status}); see {}",
            table.display(),
            log.display()
        );
    }
    Ok(tables)
}

fn rows<T: DeserializeOwned>(table: &Path) -> Result<Vec<T>> {
    let text = read_text(table)?;
    let rows = csv::Reader::from_reader(text.as_bytes()).into_deserialize().collect::<Result<_, _>>();
    rows.with_context(|| format!("cannot understand {}", table.display()))
}
