//! The `poseplan` command.

mod commands;
mod output;

use clap::{CommandFactory, Parser, Subcommand};
use output::{Failure, Output};
use poseplan::SimdLevel;
use poseplan_import::Files;
use std::path::PathBuf;
use std::process::ExitCode;

/// Checks, plays, explains and cooks animation plans.
#[derive(Parser)]
#[command(name = "poseplan", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print JSON instead of text
    #[arg(long, global = true)]
    json: bool,
    /// Force the kernels: avx2, sse4.2, neon or scalar [default: the fastest]
    #[arg(long, global = true, env = "POSEPLAN_SIMD", value_name = "LEVEL")]
    simd: Option<SimdLevel>,
    /// Where Unreal's assets were exported, so that plans and commands can name them as /Game/Hero/Run
    #[arg(long, global = true, env = "POSEPLAN_ASSETS", value_name = "DIR")]
    assets: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Play the built-in character, and write its files and a picture
    Demo(commands::demo::Args),
    /// Write a starter plan, on the stock locomotion plan, for a folder or file of clips
    New(commands::new::Args),
    /// List an animation file's bones, clips, units and root travel
    Inspect(commands::inspect::Args),
    /// Print one pose of an animation file, in component space
    Sample(commands::sample::Args),
    /// Save one clip of an animation file as an editable source document, or refresh that document
    Import(commands::import::Args),
    /// Change a source document's events, markers, curves and the like
    Edit(Box<commands::edit::Args>),
    /// Say whether one file's clips may play on another's skeleton
    Compat(commands::compat::Args),
    /// Draft a profile for playing one skeleton's clips on another
    Profile(commands::profile::Args),
    /// Try a retarget profile on a clip, with its quality figures and a picture
    Retarget(commands::retarget::Args),
    /// Compile a plan, and report every problem and its cost
    Check(commands::check::Args),
    /// Play a scenario or a recording
    Run(commands::run::Args),
    /// Show who made each bone at one frame of a scenario
    Explain(commands::explain::Args),
    /// Play scenarios, and check what they expect
    Test(commands::test::Args),
    /// Write a scenario's run as an animated GLB file, with a mesh
    Export(commands::export::Args),
    /// Write a page that shows a scenario or a recording, or play a plan live in a browser
    View(commands::view::Args),
    /// Time a plan
    Bench(commands::bench::Args),
    /// Compile a plan, or one clip, into the file that a game loads
    Cook(commands::cook::Args),
    /// Load a cooked file as a game does, and compare it with its source
    Verify(commands::verify::Args),
    /// Print the JSON Schema of plans or scenarios, for an editor
    Schema(commands::schema::Args),
    /// Print a shell's script for completing this command
    Completions(commands::completions::Args),
}

fn main() -> ExitCode {
    let Cli { command, json, simd, assets } = Cli::parse();
    let (mut out, simd) = (Output::new(json), simd.unwrap_or_else(SimdLevel::best));
    let inputs = &Files::new(assets);
    let result = match command {
        Command::Demo(args) => args.run(inputs, &mut out, simd),
        Command::New(args) => args.run(inputs, &mut out),
        Command::Inspect(args) => args.run(inputs, &mut out),
        Command::Sample(args) => args.run(inputs, &mut out),
        Command::Import(args) => args.run(inputs, &mut out),
        Command::Edit(args) => args.run(inputs, &mut out),
        Command::Compat(args) => args.run(inputs, &mut out),
        Command::Profile(args) => args.run(inputs, &mut out),
        Command::Retarget(args) => args.run(inputs, &mut out),
        Command::Check(args) => args.run(inputs, &mut out),
        Command::Run(args) => args.run(inputs, &mut out, simd),
        Command::Explain(args) => args.run(inputs, &mut out, simd),
        Command::Test(args) => args.run(inputs, &mut out, simd),
        Command::Export(args) => args.run(inputs, &mut out, simd),
        Command::View(args) => args.run(inputs, &mut out, simd),
        Command::Bench(args) => args.run(inputs, &mut out, simd),
        Command::Cook(args) => args.run(inputs, &mut out),
        Command::Verify(args) => args.run(inputs, &mut out),
        Command::Schema(args) => args.run(&mut out),
        Command::Completions(args) => args.run(Cli::command(), &mut out),
    };
    out.finish(result).map_or_else(Failure::exit_code, |()| ExitCode::SUCCESS)
}
