//! Coverage-guided fuzzing of [`poseplan_fuzz::artifact`].

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| _ = poseplan_fuzz::artifact(data));
