//! Source documents, skeleton contracts and clip warnings.

mod bad_documents;
mod commands;
mod contracts;
mod lossless;
mod real_contracts;
mod support;
mod transactions;
mod warnings;
