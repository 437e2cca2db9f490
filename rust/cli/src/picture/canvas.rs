//! Flat drawing and text, in pixels.

use super::{PictureError, palette};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::{Baseline, Text};
use poseplan::glam::{UVec2, Vec2, Vec3, Vec4, uvec2};
use std::convert::Infallible;
use tiny_skia::{Color, FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform};

pub struct Canvas(Pixmap);

impl Canvas {
    pub fn clear(size: UVec2) -> Self {
        Self(Pixmap::new(size.x, size.y).expect("the layout bounds every size"))
    }

    pub fn new(size: UVec2, colour: Vec3) -> Self {
        let mut canvas = Self::clear(size);
        canvas.0.fill(skia_colour(colour, 1.0));
        canvas
    }

    pub fn size(&self) -> UVec2 {
        uvec2(self.0.width(), self.0.height())
    }

    pub fn line(&mut self, ends: [Vec2; 2], width: f32, colour: Vec3, opacity: f32) {
        let stroke = Stroke { width, ..Stroke::default() };
        self.stroke(segment(ends), &stroke, &paint(colour, opacity), Transform::identity());
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: Vec3) {
        let (circle, stroke) =
            (PathBuilder::from_circle(centre.x, centre.y, radius), Stroke { width, ..Stroke::default() });
        self.stroke(circle, &stroke, &paint(colour, 1.0), Transform::identity());
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Vec3) {
        if let Some(circle) = PathBuilder::from_circle(centre.x, centre.y, radius) {
            self.0.fill_path(&circle, &paint(colour, 1.0), FillRule::Winding, Transform::identity(), None);
        }
    }

    /// Filled, and outlined in the same colour so that neighbours leave no seam.
    pub fn polygon(&mut self, corners: &[Vec2; 4], colour: Vec3) {
        let mut path = PathBuilder::new();
        path.move_to(corners[3].x, corners[3].y);
        corners.iter().for_each(|corner| path.line_to(corner.x, corner.y));
        let (path, paint) = (path.finish(), paint(colour, 1.0));
        if let Some(path) = &path {
            self.0.fill_path(path, &paint, FillRule::Winding, Transform::identity(), None);
        }
        self.stroke(path, &Stroke::default(), &paint, Transform::identity());
    }

    /// A dark line with round ends on the plane that has this `origin` and these `axes` in the picture.
    pub fn flat_rod(&mut self, ends: [Vec2; 2], width: f32, origin: Vec2, [x, y]: [Vec2; 2]) {
        let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
        let plane = Transform::from_row(x.x, x.y, y.x, y.y, origin.x, origin.y);
        self.stroke(segment(ends), &stroke, &paint(palette::INK, 1.0), plane);
    }

    fn stroke(&mut self, path: Option<Path>, stroke: &Stroke, paint: &Paint, transform: Transform) {
        if let Some(path) = path {
            self.0.stroke_path(&path, paint, stroke, transform, None);
        }
    }

    /// Covers an opaque canvas with each pixel's premultiplied colour and coverage.
    pub fn overlay(&mut self, pixel: impl Fn(UVec2) -> Vec4) {
        let width = self.0.width();
        for (index, bytes) in (0..).zip(self.0.data_mut().chunks_exact_mut(4)) {
            let over = pixel(uvec2(index % width, index / width));
            for channel in 0..3 {
                bytes[channel] = (over[channel] + f32::from(bytes[channel]) * (1.0 - over.w) + 0.5) as u8;
            }
        }
    }

    pub fn fade_in(&mut self, other: &Self, opacity: f32) {
        let paint = PixmapPaint { opacity, ..PixmapPaint::default() };
        self.0.draw_pixmap(0, 0, other.0.as_ref(), &paint, Transform::identity(), None);
    }

    pub fn paste(&mut self, other: &Self, corner: UVec2) {
        let (x, y) = (corner.x as i32, corner.y as i32);
        self.0.draw_pixmap(x, y, other.0.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
    }

    /// Writes one line from its top left corner. What the font lacks shows as `?`.
    pub fn text(&mut self, text: &str, corner: UVec2, font: &MonoFont, colour: Vec3) {
        let (corner, style) =
            (Point::new(corner.x as i32, corner.y as i32), MonoTextStyle::new(font, BinaryColor::On));
        let Ok(_) =
            Text::with_baseline(text, corner, style, Baseline::Top).draw(&mut Pen(&mut self.0, colour));
    }

    pub fn to_png(&self) -> Result<Vec<u8>, PictureError> {
        self.0.encode_png().map_err(|error| PictureError::Encoding(error.to_string()))
    }
}

fn segment([from, to]: [Vec2; 2]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(from.x, from.y);
    path.line_to(to.x, to.y);
    path.finish()
}

fn skia_colour(colour: Vec3, opacity: f32) -> Color {
    Color::from_rgba8(colour.x as u8, colour.y as u8, colour.z as u8, (opacity * 255.0) as u8)
}

fn paint(colour: Vec3, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(skia_colour(colour, opacity));
    paint
}

/// Puts a font's pixels on a pixmap in one colour.
struct Pen<'a>(&'a mut Pixmap, Vec3);

impl OriginDimensions for Pen<'_> {
    fn size(&self) -> Size {
        Size::new(self.0.width(), self.0.height())
    }
}

impl DrawTarget for Pen<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let (width, height) = (self.0.width() as i32, self.0.height() as i32);
        let ink = skia_colour(self.1, 1.0).premultiply().to_color_u8();
        for Pixel(Point { x, y }, _) in pixels {
            if (0..width).contains(&x) && (0..height).contains(&y) {
                self.0.pixels_mut()[(y * width + x) as usize] = ink;
            }
        }
        Ok(())
    }
}
