//! Cooking and verifying, through the compiler and through the command.

mod cache;
mod command;
mod lone_clips;
mod old_files;
mod plan_keys;
mod real_files;
mod retargeted;
mod shell;
mod support;
mod targets;
mod verify;
