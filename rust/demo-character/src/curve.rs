//! Smooth curves through a few keys.

/// The value at `at` of a curve through `(position, value)` keys. It never overshoots a key, so a foot keyed on the
/// ground stays on it, and it is level at both ends.
pub fn through(keys: &[(f64, f64)], at: f64) -> f64 {
    with_end_slope(keys, 0.0, at)
}

/// As [`through`], but leaving the first key and reaching the last at `end_slope`.
pub fn with_end_slope(keys: &[(f64, f64)], end_slope: f64, at: f64) -> f64 {
    let last = keys.len() - 1;
    let chord = |index: usize| (keys[index + 1].1 - keys[index].1) / (keys[index + 1].0 - keys[index].0);
    let slope = |index: usize| {
        if index == 0 || index == last {
            return end_slope;
        }
        let (before, after) = (chord(index - 1), chord(index));
        // The harmonic mean is at most twice the gentler chord, which rules out overshoot.
        if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
    };
    let next = keys.partition_point(|key| key.0 <= at).clamp(1, last);
    let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
    let t = ((at - start) / (end - start)).clamp(0.0, 1.0);
    let u = 1.0 - t;
    from * u * u * (1.0 + 2.0 * t)
        + to * t * t * (1.0 + 2.0 * u)
        + (slope(next - 1) * u - slope(next) * t) * t * u * (end - start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passes_through_its_keys_without_overshoot() {
        let keys = [(0.0, 0.0), (1.0, 0.1), (1.2, 9.0), (3.0, 10.0), (4.0, 0.0)];
        for (at, value) in keys {
            assert_eq!(through(&keys, at), value);
        }
        let rise: Vec<f64> = (0..=300).map(|step| through(&keys, f64::from(step) / 100.0)).collect();
        assert!(rise.is_sorted());
    }

    #[test]
    fn a_line_with_its_own_end_slope_stays_a_line() {
        let value = with_end_slope(&[(0.0, 1.0), (2.0, -3.0), (3.0, -5.0)], -2.0, 0.7);
        assert!((value + 0.4).abs() < 1e-12);
    }
}
