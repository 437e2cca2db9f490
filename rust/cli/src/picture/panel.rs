//! One panel: the ground, a shadow, the figure and its markers.

use super::camera::{Framing, Shot};
use super::canvas::Canvas;
use super::capsule::{Ball, Capsule};
use super::raster::Raster;
use super::terrain::Terrain;
use super::{Panel, palette};
use poseplan::glam::{Vec2, Vec3, vec2};

/// How far the grid spreads from under the figure, in pixels.
const GRID_REACH: f32 = 190.0;
/// How far a shadow falls along the ground for each unit of height.
const SHADOW_SLANT: Vec2 = vec2(0.1, -0.06);
/// The flesh is only a sketch, so a sole may be this far under the ground.
const BURIED_CENTIMETRES: f32 = 1.0;

pub fn draw(panel: &Panel, body: &[Capsule], shot: &Shot, framing: &Framing) -> Canvas {
    let mut canvas = Canvas::new(framing.size, palette::BACKDROP);
    let terrain = panel.mover.as_ref().map(Terrain::new);
    if let Some(terrain) = &terrain {
        terrain.draw(&mut canvas, shot, framing.grid_step);
        terrain.draw_shadow(&mut canvas, body, shot);
    } else {
        draw_grid(&mut canvas, shot, framing.grid_step);
        draw_shadow(&mut canvas, body, shot, framing);
    }
    let project = |ball: Ball| Ball {
        centre: shot.project(ball.centre),
        radius: ball.radius * shot.pixels_per_centimetre,
    };
    let mut raster =
        Raster::new(framing.size, body.iter().map(|part| Capsule { ends: part.ends.map(project), ..*part }));
    if let Some(terrain) = &terrain {
        let is_buried = |point: Vec3| point.z < terrain.under(point).z - BURIED_CENTIMETRES;
        raster.recolour(palette::BURIED, |seen| is_buried(shot.unproject(seen)));
    }
    canvas.overlay(|pixel| raster.pixel(pixel));
    for &marker in &panel.markers {
        let centre = shot.project(marker).truncate();
        for (width, colour) in [(4.5, palette::PAGE), (2.0, palette::INK)] {
            canvas.ring(centre, 8.0, width, colour);
            for arm in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                canvas.line([centre + arm * 8.0, centre + arm * 12.5], width, colour, 1.0);
            }
        }
    }
    canvas
}

/// The lines are fixed to the ground, so a figure that travels is seen to pass over them.
fn draw_grid(canvas: &mut Canvas, shot: &Shot, step: f32) {
    const PIECES: i32 = 4;
    let reach = GRID_REACH / shot.pixels_per_centimetre;
    let lines = (reach / step).ceil() as i32 + 1;
    let origin = -shot.focus.truncate().rem_euclid(Vec2::splat(step));
    for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
        for line in -lines..=lines {
            for piece in -lines * PIECES..lines * PIECES {
                let ends = [piece, piece + 1].map(|piece| {
                    origin + (across * line as f32 + along * piece as f32 / PIECES as f32) * step
                });
                let strength = 1.0 - ends[0].midpoint(ends[1]).length() / reach;
                if strength > 0.0 {
                    let ends = ends.map(|end| shot.project_offset(end.extend(0.0)).truncate());
                    canvas.line(ends, 1.0, palette::FAINT_INK, 0.45 * strength);
                }
            }
        }
    }
}

fn draw_shadow(canvas: &mut Canvas, body: &[Capsule], shot: &Shot, framing: &Framing) {
    // Drawn solid and then faded, so that it is no darker where limbs overlap.
    let mut shadow = Canvas::clear(framing.size);
    let scale = shot.pixels_per_centimetre;
    let origin = shot.project_offset(Vec3::ZERO).truncate();
    let axes = [Vec3::X, Vec3::Y].map(|axis| shot.project_offset(axis / scale).truncate() - origin);
    for Capsule { ends: [from, to], .. } in body {
        let fallen = [from, to].map(|ball| {
            let offset = (ball.centre - shot.focus) * scale;
            offset.truncate() + SHADOW_SLANT * offset.z
        });
        shadow.flat_rod(fallen, (from.radius + to.radius) * scale, origin, axes);
    }
    canvas.fade_in(&shadow, 0.2);
}
