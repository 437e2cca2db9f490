//! Generates the C++ half of the editor's bridge.

#[path = "../bridge/publish.rs"]
mod publish;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    publish::bridges(&[("src/ffi.rs", "poseplan_editor")])
}
