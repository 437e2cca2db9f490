//! Coverage-guided fuzzing of [`poseplan_fuzz::artifact`].

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    poseplan_fuzz::artifact(data);
});
