//! Who gets how much of one bone or curve.

use super::math::parent;
use crate::random::case::Case;

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Bone(usize),
    Curve(&'a str),
}

/// One clip on an awake layer.
#[derive(Clone, Copy, Debug)]
pub struct Playback {
    pub layer: usize,
    pub clip: usize,
    pub time: i64,
    pub weight: f64,
    pub priority: i32,
    pub mask: Option<usize>,
}

pub fn mask_weight(case: &Case, mask: Option<usize>, subject: Subject<'_>) -> f64 {
    let Some(entries) = mask.map(|mask| &case.masks[mask]) else { return 1.0 };
    let named = |name: &str| entries.get(name).map(|&weight| f64::from(weight));
    match subject {
        Subject::Curve(name) => named(name).unwrap_or(1.0),
        Subject::Bone(bone) => named(&case.skeleton.bones()[bone].name)
            .or_else(|| Some(mask_weight(case, mask, Subject::Bone(parent(&case.skeleton, bone)?))))
            .unwrap_or(0.0),
    }
}

/// Shares `remaining` among `(priority, claim)`s below `ceiling`, and returns what is left.
fn spend(claims: &[(i32, f64)], ceiling: i32, remaining: f64, shares: &mut [f64]) -> f64 {
    let remaining = if remaining < 1e-5 { 0.0 } else { remaining };
    let Some(top) = claims.iter().map(|claim| claim.0).filter(|&priority| priority < ceiling).max() else {
        return remaining;
    };
    let group = || (0..claims.len()).filter(|&index| claims[index].0 == top && claims[index].1 > 0.0);
    let sum: f64 = group().map(|index| claims[index].1).sum();
    let taken = sum.min(remaining);
    group().for_each(|index| shares[index] = taken * claims[index].1 / sum);
    spend(claims, top, remaining - taken, shares)
}

/// Each playback's effective weight (for an additive one, its amount), and the gap.
pub fn weights(
    case: &Case,
    layer_weights: &[f64],
    playbacks: &[Playback],
    subject: Subject<'_>,
) -> (Vec<f64>, f64) {
    let claim = |playback: &Playback| match subject {
        Subject::Curve(name)
            if case.clips[playback.clip].source.curves.iter().all(|curve| curve.name != name) =>
        {
            0.0
        }
        _ => playback.weight * mask_weight(case, playback.mask, subject),
    };
    let mut weights = vec![0.0; playbacks.len()];
    let mut layer_claims = Vec::new();
    for (index, layer) in case.layers.iter().enumerate() {
        let reach = layer_weights[index] * mask_weight(case, layer.mask, subject);
        let own: Vec<usize> = (0..playbacks.len()).filter(|&at| playbacks[at].layer == index).collect();
        let claims: Vec<_> = own.iter().map(|&at| (playbacks[at].priority, claim(&playbacks[at]))).collect();
        let mut shares = vec![0.0; own.len()];
        spend(&claims, i32::MAX, 1.0, &mut shares);
        let coverage: f64 = shares.iter().sum();
        for (position, &at) in own.iter().enumerate().filter(|_| coverage > 0.0) {
            weights[at] =
                if layer.is_additive { reach * claims[position].1 } else { shares[position] / coverage };
        }
        layer_claims.push((layer.priority, if layer.is_additive { 0.0 } else { reach * coverage }));
    }
    let mut layer_shares = vec![0.0; case.layers.len()];
    let gap = spend(&layer_claims, i32::MAX, 1.0, &mut layer_shares);
    for (weight, playback) in weights.iter_mut().zip(playbacks) {
        *weight *= if case.layers[playback.layer].is_additive { 1.0 } else { layer_shares[playback.layer] };
    }
    (weights, gap)
}
