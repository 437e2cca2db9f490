//! `unreal-test`: runs the automation specs in a real editor.

use crate::engine::{self, Engine, read_json};
use crate::folder::Files;
use crate::install::{self, SPECS, UAF};
use crate::{host, package};
use anyhow::{Result, ensure};
use serde::Deserialize;

const UAF_MINOR_VERSION: u32 = 7;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    engine: engine::Location,
    #[command(flatten)]
    source: install::Source,
    /// Run the specs whose names contain this
    #[arg(long, default_value = "PosePlan.")]
    filter: String,
    /// Build the UAF trait's plugin too, which needs Unreal 5.7
    #[arg(long)]
    uaf: bool,
}

#[derive(Deserialize)]
struct Report {
    tests: Vec<Spec>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Spec {
    full_test_path: String,
    state: String,
    #[serde(default)]
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    event: Event,
}

#[derive(Deserialize)]
struct Event {
    r#type: String,
    message: String,
}

pub fn run(args: &Args) -> Result<()> {
    let engine = Engine::find(&args.engine)?;
    ensure!(
        !args.uaf || engine.minor_version == UAF_MINOR_VERSION,
        "--uaf needs Unreal 5.{UAF_MINOR_VERSION}"
    );
    ensure!(!args.filter.contains([';', ',', '"']), "--filter cannot hold a semicolon, a comma or a quote");

    let purpose = if args.uaf { "uaf" } else { "test" };
    let folder = host::project(&engine, purpose, Files::default())?;
    install::install(&args.source.packaged()?, &folder, if args.uaf { &[SPECS, UAF] } else { &[SPECS] })?;
    let project = install::project_file(&folder)?;
    engine.build(&project, args.uaf.then_some(UAF))?;

    let results = host::results(&engine, purpose)?;
    let (log, index) = (results.join("editor.log"), results.join("index.json"));
    let mut editor = engine.editor(&project, None, &log)?;
    editor
        .option("ExecCmds", format!("Automation RunTests {};Quit", args.filter))
        .path("ReportExportPath", &results);
    editor.variable(
        "POSEPLAN_COMMAND",
        &folder.join("Plugins/PosePlan").join(package::command(engine.platform)),
    );
    let status = editor.run()?;

    ensure!(index.is_file(), "the editor wrote no report ({status}); see {}", log.display());
    let Report { tests } = read_json(&index)?;
    ensure!(!tests.is_empty(), "no spec matches `{}`; see {}", args.filter, log.display());
    let failed: Vec<_> = tests.iter().filter(|spec| spec.state != "Success").collect();
    for spec in &failed {
        println!("{}: {}", spec.state, spec.full_test_path);
        for Entry { event } in spec.entries.iter().filter(|entry| entry.event.r#type == "Error") {
            println!("    {}", event.message);
        }
    }
    ensure!(
        failed.is_empty(),
        "{} of {} specs did not pass; see {}",
        failed.len(),
        tests.len(),
        log.display()
    );
    ensure!(
        status.success(),
        "every spec passed, but the editor then failed ({status}); see {}",
        log.display()
    );
    println!("All {} specs passed in Unreal 5.{}.", tests.len(), engine.minor_version);
    Ok(())
}
