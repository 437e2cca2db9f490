//! Coverage-guided fuzzing of [`poseplan_fuzz::bvh`].

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    poseplan_fuzz::bvh(data);
});
