//! `unreal-bench`: the same crowds under PosePlan and under an Anim Blueprint, in a real engine.

mod insights;

use crate::engine::{self, Engine, read_json};
use crate::folder::Files;
use crate::host;
use crate::install::{self, BENCH};
use anyhow::{Context, Result, bail, ensure};
use insights::{FRAMES, Times};
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Path, PathBuf};

const CROWDS: [u64; 3] = [1, 50, 200];
/// The market square's head count, and how many of those share a job.
const SQUARE: u64 = 10_000;
const CHARACTERS_A_JOB: u64 = 32;
const FRAMES_A_SECOND: usize = 60;
const WARM_UP_SECONDS: usize = 5;
const MANNEQUINS: &str = "Templates/TemplateResources/High/Characters/Content";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    engine: engine::Location,
    #[command(flatten)]
    source: install::Source,
    /// Run in this project, adding PosePlan and PosePlanBench to its Plugins [default: the template's mannequin]
    #[arg(long, value_name = "PROJECT_DIR")]
    project: Option<PathBuf>,
    #[command(flatten)]
    subject: Option<Subject>,
    /// A motion-matching plan asset for the market square's nearest 200 [default: the plan of the others]
    #[arg(long, value_name = "ASSET", requires = "project")]
    matching_plan: Option<String>,
}

/// What is compared, in the user's project.
#[derive(clap::Args, Serialize)]
#[group(requires_all = ["project", "anim_blueprint", "plan", "mesh"])]
struct Subject {
    /// Your Anim Blueprint, such as /Game/Hero/ABP_Hero
    #[arg(long, value_name = "ASSET", required = false)]
    anim_blueprint: String,
    /// The plan asset that does the same work
    #[arg(long, value_name = "ASSET", required = false)]
    plan: String,
    /// The skeletal mesh that both animate
    #[arg(long, value_name = "ASSET", required = false)]
    mesh: String,
    /// The character class that your Anim Blueprint expects [default: Character]
    #[arg(long, value_name = "ASSET")]
    character: Option<String>,
}

#[derive(Serialize)]
struct Map {
    path: String,
    characters: u64,
    uses_plan: bool,
    /// Whether they are the crowd subsystem's, and not actors.
    is_square: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Built(String),
    Failed(String),
}

pub fn run(args: &Args) -> Result<()> {
    let engine = Engine::find(&args.engine)?;
    // It is needed last, after minutes of work.
    engine.insights()?;
    let folder = match &args.project {
        Some(folder) => std::path::absolute(folder)?,
        None => host::project(&engine, "bench", mannequins(&engine)?)?,
    };
    let project = install::project_file(&folder)?;
    install::install(&args.source.packaged()?, &folder, &[BENCH])?;
    engine.build(&project, None)?;

    let (results, maps) = (host::results(&engine, "bench")?, maps());
    let subject = build_maps(&engine, &project, &results, args, &maps)?;
    let mut table = format!(
        "{subject}, in Unreal 5.{}. Milliseconds a frame, over {FRAMES} frames.\n\n\
         | Characters | Animated by | Game thread | Workers | In PosePlan's timers |\n| --- | --- | --- | --- | --- |\n",
        engine.minor_version
    );
    for map in &maps {
        table += &row(map, &play(&engine, &project, &results, map)?);
    }
    let file = results.join("table.md");
    fs::write(&file, &table).with_context(|| format!("cannot write {}", file.display()))?;
    println!("\n{table}\nThe table, the traces and their exports are in {}", results.display());
    Ok(())
}

fn mannequins(engine: &Engine) -> Result<Files> {
    let (mut files, template) = (Files::default(), engine.root.join(MANNEQUINS));
    ensure!(
        template.is_dir(),
        "{} is missing: install the engine's templates, or name your own assets with --project",
        template.display()
    );
    files.copy_tree("Content/Characters/", &template)?;
    Ok(files)
}

/// The empty map comes first, to show what the engine costs by itself.
fn maps() -> Vec<Map> {
    let map = |characters, uses_plan| {
        let name = if uses_plan { "PosePlan" } else { "AnimBlueprint" };
        Map { path: format!("/{BENCH}/{name}{characters}"), characters, uses_plan, is_square: false }
    };
    let empty = Map { path: format!("/{BENCH}/Empty"), characters: 0, uses_plan: false, is_square: false };
    let square = Map {
        path: format!("/{BENCH}/Square{SQUARE}"),
        characters: SQUARE,
        uses_plan: true,
        is_square: true,
    };
    [empty]
        .into_iter()
        .chain(CROWDS.into_iter().flat_map(|crowd| [map(crowd, true), map(crowd, false)]))
        .chain([square])
        .collect()
}

/// Returns the editor's description of what is compared.
fn build_maps(
    engine: &Engine,
    project: &Path,
    results: &Path,
    Args { subject, matching_plan, .. }: &Args,
    maps: &[Map],
) -> Result<String> {
    let [request, outcome, log] = ["request.json", "outcome.json", "maps.log"].map(|name| results.join(name));
    let text = serde_json::json!({ "subject": subject, "matching_plan": matching_plan, "maps": maps, "outcome": outcome }).to_string();
    fs::write(&request, text).with_context(|| format!("cannot write {}", request.display()))?;

    let script = project.with_file_name("Plugins/PosePlan/Content/Python/poseplan_bench.py");
    let mut editor = engine.editor(project, None, &log)?;
    let status =
        editor.path("ExecutePythonScript", &script).variable("POSEPLAN_BENCH_REQUEST", &request).run()?;
    ensure!(outcome.is_file(), "the editor did not build the maps ({status}); see {}", log.display());
    match read_json(&outcome)? {
        Outcome::Built(subject) => Ok(subject),
        Outcome::Failed(cause) => bail!("the editor could not build the maps: {cause}"),
    }
}

fn play(engine: &Engine, project: &Path, results: &Path, map: &Map) -> Result<Times> {
    println!("Playing {}", map.path);
    let trace = results.join(map.path.rsplit('/').next().unwrap_or_default()).with_extension("utrace");
    let log = trace.with_extension("log");
    // The plainest game mode, so that a project's own adds nothing. `-benchmark` fixes the step and never sleeps.
    let mut game =
        engine.editor(project, Some(&format!("{}?game=/Script/Engine.GameModeBase", map.path)), &log)?;
    let seconds = WARM_UP_SECONDS + FRAMES / FRAMES_A_SECOND;
    game.flags(&["-benchmark", &format!("-fps={FRAMES_A_SECOND}"), &format!("-seconds={seconds}")]);
    let status =
        game.flags(&["-trace=cpu,frame,bookmark", "-statnamedevents"]).path("tracefile", &trace).run()?;
    ensure!(status.success(), "the game failed in {} ({status}); see {}", map.path, log.display());
    ensure!(trace.is_file(), "the game wrote no trace of {}; see {}", map.path, log.display());

    let times = insights::measure(engine, &trace)?;
    let each_frame = map.characters.div_ceil(if map.is_square { CHARACTERS_A_JOB } else { 1 });
    let expected = if map.uses_plan { each_frame * FRAMES as u64 } else { 0 };
    ensure!(
        times.evaluations >= expected,
        "PosePlan made {} poses in {}, and not the {expected} that were due; see {}",
        times.evaluations,
        map.path,
        log.display()
    );
    Ok(times)
}

fn row(map: &Map, Times { game_thread, workers, plugin, .. }: &Times) -> String {
    let animator = match map {
        Map { characters: 0, .. } => "nothing",
        Map { is_square: true, .. } => "PosePlan's crowd",
        Map { uses_plan: true, .. } => "PosePlan",
        Map { uses_plan: false, .. } => "Anim Blueprint",
    };
    format!("| {} | {animator} | {game_thread:.3} | {workers:.3} | {plugin:.3} |\n", map.characters)
}
