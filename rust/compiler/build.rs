//! Finds the stock plans, which are built into the compiler.

use std::path::Path;

fn main() {
    let own = std::env::var("CARGO_MANIFEST_DIR").expect("Cargo sets it");
    // `cargo package` turns the link `stock` into a folder. A checkout on Windows may have it as a plain file.
    let folder = if Path::new(&own).join("stock").is_dir() { "stock" } else { "../../Content/Plans" };
    // From `src/plan`, where they are included.
    println!("cargo::rustc-env=STOCK_PLANS=../../{folder}");
    println!("cargo::rerun-if-changed=build.rs");
}
