//! Reads animation files into source documents.
