//! Stopping a panic before it reaches C++, where it would abort the process.

use crate::ffi::Status;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What a contained panic said.
#[derive(Clone, Debug)]
pub struct Panic(pub String);

/// After a panic, the caller must not trust whatever `body` was changing.
#[inline]
pub fn contain<T>(body: impl FnOnce() -> T) -> Result<T, Panic> {
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        #[cfg(test)]
        crate::tests::panic_if_armed();
        body()
    }));
    outcome.map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| payload.downcast_ref::<&str>().copied());
        Panic(format!("PosePlan panicked: {}", message.unwrap_or("no message")))
    })
}

/// For a call that changes nothing but its own results.
#[inline]
pub(crate) fn attempt(body: impl FnOnce() -> Result<(), Status>) -> Status {
    contain(body).unwrap_or(Err(Status::Panicked)).err().unwrap_or(Status::Ok)
}
