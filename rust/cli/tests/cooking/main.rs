//! Cooking and verifying, through the compiler and through the command.

mod cache;
mod command;
mod lone_clips;
mod made_curves;
mod old_files;
mod plan_keys;
mod real_files;
mod real_takes;
mod reshaping;
mod retargeted;
mod shell;
mod support;
mod targets;
mod verify;
