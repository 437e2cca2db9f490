//! Generates the C++ half of the runtime's bridges.

#[path = "rust/bridge/publish.rs"]
mod publish;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    publish::bridges(&[
        ("rust/bridge/src/ffi.rs", "poseplan"),
        ("rust/bridge/src/node/ffi.rs", "poseplan_node"),
        ("rust/bridge/src/crowd/ffi.rs", "poseplan_crowd"),
    ])
}
