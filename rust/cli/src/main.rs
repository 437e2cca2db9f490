//! The `poseplan` command.

fn main() {}
