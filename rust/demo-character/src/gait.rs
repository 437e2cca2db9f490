//! One stride of any gait, from its numbers.

use crate::angles::wave;
use crate::posture::{Arm, Foot, Posture};
use crate::rig::Side;
use crate::{curve, seconds};
use poseplan::glam::dvec3;

/// A stride, in centimetres and degrees. Phase runs from 0 to 1 between two landings of the left heel, and the right
/// side does the same half a stride later.
pub struct Gait {
    pub frames: u32,
    /// In cm/s.
    pub speed: f64,
    pub feet: Footwork,
    pub trunk: Trunk,
    /// The arm's average, about which `arm_swing` and `elbow_swing` move it.
    pub arm: Arm,
    pub arm_swing: Swing,
    pub elbow_swing: Swing,
}

/// The left foot's path. Curves are `(phase, value)` keys.
pub struct Footwork {
    /// The phase at which the foot leaves the ground. Below 0.5 there is a flight.
    pub stance: f64,
    /// How far ahead of the root it lands.
    pub landing: f64,
    /// How far it is from the centre line.
    pub outward: f64,
    pub toe_out: f64,
    /// How far ahead of the root it is on the way from leaving to landing.
    pub forward: &'static [(f64, f64)],
    /// How much of the ground's speed it has as it leaves and lands, from 0 to 1.
    pub follow_through: f64,
    /// Its height on the way.
    pub lift: &'static [(f64, f64)],
    /// Over the whole stride; see [`Foot::pitch`].
    pub pitch: &'static [(f64, f64)],
}

/// The pelvis, chest and head.
pub struct Trunk {
    /// The pelvis's average drop from straight legs.
    pub crouch: f64,
    pub lean: f64,
    /// Upward, twice a stride.
    pub bob: Swing,
    /// Extra lean, twice a stride.
    pub nod: Swing,
    /// To the left.
    pub sway: Swing,
    /// To the left, which raises the right hip.
    pub pelvis_tilt: Swing,
    /// To the left, which brings the right hip forward.
    pub pelvis_turn: Swing,
    /// To the left, which brings the right shoulder forward.
    pub chest_turn: Swing,
}

/// A sinusoid that reaches `amount` at phase `peak`.
pub struct Swing {
    pub amount: f64,
    pub peak: f64,
}

impl Swing {
    fn once_a_stride(&self, phase: f64) -> f64 {
        self.amount * wave(phase - self.peak)
    }

    fn twice_a_stride(&self, phase: f64) -> f64 {
        self.amount * wave(2.0 * (phase - self.peak))
    }
}

impl Gait {
    pub const fn footfall_times(&self) -> [f64; 2] {
        [0.0, seconds(self.frames) / 2.0]
    }

    pub fn posture(&self, frame: u32) -> Posture {
        let phase = f64::from(frame % self.frames) / f64::from(self.frames);
        let phases = Side::BOTH.map(|side| if side == Side::Left { phase } else { (phase + 0.5).fract() });
        let trunk = &self.trunk;
        let (nod, tilt) = (trunk.nod.twice_a_stride(phase), trunk.pelvis_tilt.once_a_stride(phase));
        let chest_turn = trunk.chest_turn.once_a_stride(phase);
        Posture {
            shift: dvec3(
                trunk.sway.once_a_stride(phase),
                0.0,
                trunk.bob.twice_a_stride(phase) - trunk.crouch,
            ),
            pelvis: dvec3(trunk.lean * 0.9, tilt, trunk.pelvis_turn.once_a_stride(phase)),
            chest: dvec3(trunk.lean + nod, tilt * -0.4, chest_turn),
            head: dvec3(trunk.lean * 0.4 + nod * 0.5, 0.0, chest_turn * 0.15),
            arms: phases.map(|phase| self.arm(phase)),
            feet: phases.map(|phase| self.foot(phase)),
        }
    }

    fn arm(&self, phase: f64) -> Arm {
        let swing = self.arm_swing.once_a_stride(phase);
        Arm {
            swing: self.arm.swing + swing,
            // The hand comes toward the centre line in front, and clears the hip behind.
            spread: self.arm.spread - swing * 0.08,
            twist: self.arm.twist + swing * 0.2,
            elbow: self.arm.elbow + self.elbow_swing.once_a_stride(phase),
            ..self.arm
        }
    }

    fn foot(&self, phase: f64) -> Foot {
        let feet = &self.feet;
        let stride = self.speed * seconds(self.frames);
        let planted = |phase: f64| feet.landing - stride * phase;
        let (forward, lift) = if phase <= feet.stance {
            (planted(phase), 0.0)
        } else {
            let forward =
                [&[(feet.stance, planted(feet.stance))], feet.forward, &[(1.0, feet.landing)]].concat();
            let lift = [&[(feet.stance, 0.0)], feet.lift, &[(1.0, 0.0)]].concat();
            (
                curve::with_end_slope(&forward, -stride * feet.follow_through, phase),
                curve::through(&lift, phase),
            )
        };
        Foot {
            place: dvec3(feet.outward, forward, lift),
            pitch: curve::through(feet.pitch, phase),
            toe_out: feet.toe_out,
        }
    }
}
