//! The page, as one file.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use std::io::Write;

macro_rules! joined {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../../../viewer/", $name))),*) };
}

/// They share one scope, and each may use those before it as it loads.
const SCRIPTS: &str = joined!(
    "data.js",
    "dom.js",
    "space.js",
    "state.js",
    "colours.js",
    "camera.js",
    "skin.js",
    "guides.js",
    "stage.js",
    "timeline.js",
    "inspector.js",
    "keys.js",
    "panel.js",
    "live.js",
    "main.js"
);

/// With no run in it, it asks its server for one.
pub fn live() -> String {
    holding("")
}

/// The run is in base64, so nothing from anyone's files is ever read as markup.
pub fn with_run(lines: &str) -> String {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(4));
    let packed = packer.write_all(lines.as_bytes()).and_then(|()| packer.finish());
    holding(&STANDARD.encode(packed.expect("writing to memory cannot fail")))
}

fn holding(run: &str) -> String {
    let scripts = format!(
        "<script id=\"run\" type=\"text/plain\">{run}</script>\n<script>\n\"use strict\";\n{SCRIPTS}</script>"
    );
    joined!("page.html")
        .replace("<!-- style -->", concat!("<style>\n", joined!("style.css"), "</style>"))
        .replace("<!-- scripts -->", &scripts)
}
