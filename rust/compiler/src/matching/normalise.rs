//! From measurements to whole numbers whose squared differences add up to a cost.

use poseplan::def::Word;
use poseplan::matching::{DatabaseDef, Measure, Spec};

/// Each term is divided by its own spread, so that weights compare like with like. `None` if a value is out of all reason.
pub(super) fn normalised(spec: &Spec, values: &[f64]) -> Option<DatabaseDef> {
    if !values.iter().all(|value| value.abs() < 1e12) {
        return None;
    }
    let (width, poses) = (spec.width(), spec.poses() as f64);
    let column = |at: usize| values[at..].iter().step_by(width);
    let centres: Vec<f64> =
        (0..width).map(|at| f64::from((column(at).sum::<f64>() / poses) as f32)).collect();
    let mut scales = Vec::new();
    for term in &spec.terms {
        let squares =
            |at: usize| column(at).map(|value| (value - centres[at]) * (value - centres[at])).sum::<f64>();
        let spread = (term.features.clone().map(squares).sum::<f64>() / poses).sqrt();
        // A term that hardly varies would otherwise be all noise, and leave no range for the query.
        let least = if matches!(term.measure, Measure::Facing(_)) { 0.05 } else { 1.0 };
        scales.resize(term.features.end, f64::from(term.weight.max(1e-9)).sqrt() / spread.max(least));
    }
    let offsets =
        || values.iter().zip((0..width).cycle()).map(|(value, at)| (value - centres[at]) * scales[at]);
    let unit = f64::from(DatabaseDef::LARGEST) / offsets().fold(1.0, |most, offset| offset.abs().max(most));
    Some(DatabaseDef {
        features: offsets().map(|offset| Word(libm::round(offset * unit) as i16)).collect(),
        centres: centres.iter().map(|&centre| centre as f32).collect(),
        scales: scales.iter().map(|scale| (scale * unit) as f32).collect(),
        unit: unit as f32,
        order: Vec::new(),
    })
}
