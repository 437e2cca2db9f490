//! Coverage-guided fuzzing of [`poseplan_fuzz::plan`].

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    poseplan_fuzz::plan(data);
});
