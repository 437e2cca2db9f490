//! Where an owner will go if its input stays as it is, by the arithmetic of a character movement component.

use super::Aim;
use super::steering::Motive;
use crate::Ticks;
use crate::host::{Movement, STOP_SPEED};
use crate::portable::{max, min};
use glam::DVec2;

/// Shorter steps would cost more, and change the path very little.
const SHORTEST_STEP: f64 = 1.0 / 60.0;

pub(super) fn trace(motive: &Motive, turn_rate: f32, times: &[Ticks], mut each: impl FnMut(Ticks, Aim)) {
    let movement = Movement {
        braking_friction: motive.braking_friction.into(),
        braking: motive.braking.into(),
        step: max(SHORTEST_STEP, motive.step.into()),
        ..Movement::default()
    };
    let (step, (kept, lost)) = (movement.usable_step(), movement.braking_step());
    let (asked, top_speed) = (motive.acceleration.as_dvec2(), f64::from(motive.top_speed));
    let (input, grip) = (asked.try_normalize(), (f64::from(motive.friction) * step).clamp(0.0, 1.0));
    let stepped = |mut velocity: DVec2| {
        let mut speed = velocity.length();
        if speed > 0.0 && (input.is_none() || speed > top_speed) {
            let braked = Some(speed * kept - lost).filter(|&it| it >= STOP_SPEED).unwrap_or(0.0);
            let slower = if input.is_some() { max(braked, top_speed) } else { braked };
            (velocity, speed) = (velocity * (slower / speed), slower);
        }
        input.map_or(velocity, |input| {
            (velocity + (input * speed - velocity) * grip + asked * step)
                .clamp_length_max(max(speed, top_speed))
        })
    };
    let forward = motive.forward.as_dvec2();
    let whole_turn = input.map_or(0.0, |input| libm::atan2(forward.perp_dot(input), forward.dot(input)));

    let (mut now, mut position, mut velocity) = (0.0, DVec2::ZERO, motive.velocity.as_dvec2());
    let mut is_steady = false;
    for &time in times {
        let seconds = time.seconds();
        while now < seconds && !is_steady {
            let before = velocity;
            velocity = stepped(before);
            is_steady = velocity.distance_squared(before) < 1e-6;
            (now, position) = (now + step, position + velocity * step);
        }
        let turn = min(whole_turn.abs(), f64::from(max(0.0, turn_rate)).to_radians() * seconds);
        let (sine, cosine) = libm::sincos(turn.copysign(whole_turn));
        let place = (position + velocity * (seconds - now)) * motive.scale.as_dvec2();
        each(time, Aim { position: place, facing: DVec2::new(cosine, sine) });
    }
}
