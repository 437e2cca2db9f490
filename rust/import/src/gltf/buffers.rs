//! Loads buffers from the binary chunk, data URIs and files.

use super::container::Container;
use crate::problems::{corrupt, within};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use poseplan_compiler::{Code, Problem};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Each buffer's bytes. One with no source is empty, as the stand-in for compressed data is.
pub fn load(file: &Container, folder: Option<&Path>) -> Result<Vec<Rc<[u8]>>, Problem> {
    // Many buffers may name one file, which must not be read once for each.
    let mut files = HashMap::new();
    let mut buffers = Vec::new();
    for (index, buffer) in file.root.buffers.iter().enumerate() {
        let (source, bytes) = match (buffer.uri.as_deref(), &file.binary_chunk) {
            (Some(uri), _) if uri.starts_with("data:") => {
                let source = format!("buffer {index}");
                let bytes = decode_data_uri(uri).map_err(|problem| within(&source, problem))?;
                (source, bytes.into())
            }
            (Some(uri), _) => (format!("buffer `{uri}`"), read_external(uri, folder, &mut files)?),
            (None, Some(chunk)) if index == 0 => ("the binary chunk".into(), chunk.as_ref().into()),
            (None, _) => {
                buffers.push(Rc::default());
                continue;
            }
        };
        let (found, declared) = (bytes.len() as u64, buffer.byte_length.0);
        if found < declared {
            return Err(corrupt(format!("{source} has {found} bytes, but should have {declared}")));
        }
        buffers.push(bytes);
    }
    Ok(buffers)
}

fn decode_data_uri(uri: &str) -> Result<Vec<u8>, Problem> {
    let (header, data) = uri.split_once(',').ok_or_else(|| corrupt("its data URI has no comma"))?;
    let data: Vec<u8> = percent_decode_str(data).collect();
    if !header.ends_with(";base64") {
        return Ok(data);
    }
    let padding = data.iter().rev().take_while(|&&letter| letter == b'=').count();
    let decoded = STANDARD_NO_PAD.decode(&data[..data.len() - padding]);
    decoded.map_err(|error| corrupt(format!("its data URI is not base64: {error}")))
}

/// The separate files that `file` reads, as far as they exist.
pub fn paths(file: &Container, folder: &Path) -> Vec<PathBuf> {
    let uris = file.root.buffers.iter().filter_map(|buffer| buffer.uri.as_deref());
    uris.filter_map(|uri| external_path(uri, Some(folder)).ok()).collect()
}

fn missing(uri: &str, cause: impl std::fmt::Display) -> Problem {
    Problem::error(Code::MissingBuffer, format!("buffer `{uri}` {cause}"))
}

fn external_path(uri: &str, folder: Option<&Path>) -> Result<PathBuf, Problem> {
    let folder = folder.ok_or_else(|| missing(uri, "is a separate file, and only bytes were given"))?;
    let as_written = uri.replace('\\', "/");
    let decoded = percent_decode_str(&as_written).decode_utf8_lossy().replace('\\', "/");
    // On Windows `//host/share` would reach the network.
    if decoded.starts_with('/') || decoded.split('/').next().is_some_and(|start| start.ends_with(':')) {
        return Err(missing(uri, "is not a path relative to the file"));
    }
    // Some exporters do not escape names, so a `%` may be meant as it stands.
    let path = folder.join(decoded).canonicalize().or_else(|_| folder.join(as_written).canonicalize());
    path.map_err(|error| missing(uri, format!("cannot be read: {error}")))
}

fn read_external(
    uri: &str,
    folder: Option<&Path>,
    files: &mut HashMap<PathBuf, Rc<[u8]>>,
) -> Result<Rc<[u8]>, Problem> {
    let path = external_path(uri, folder)?;
    let unreadable = |error| missing(uri, format!("cannot be read: {error}"));
    if !files.contains_key(&path) {
        files.insert(path.clone(), crate::read_file(&path).map_err(unreadable)?.into());
    }
    Ok(files[&path].clone())
}
