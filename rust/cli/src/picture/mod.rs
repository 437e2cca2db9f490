//! Contact sheets: poses of any skeleton side by side, as a PNG.

mod camera;
mod canvas;
mod capsule;
mod figure;
mod humanoid;
mod layout;
mod palette;
mod panel;
mod raster;
mod terrain;

pub use palette::NEUTRAL_COLOUR;

use camera::Camera;
use canvas::Canvas;
use figure::Figure;
use layout::Layout;
use poseplan::glam::{UVec2, Vec3, uvec2};
use poseplan::{Skeleton, Transform, limits};
use poseplan_compiler::scenario::Mover;

/// The most panels on one sheet.
pub const MAX_PANELS: usize = 64;
/// Sees a character that faces +Y from its right, so that it faces the right of the picture.
pub const SIDE_VIEW: Vec3 = Vec3::new(1.0, 0.0, -0.14);
/// Sees a character that faces +Y from ahead, to its right and a little above.
pub const THREE_QUARTER_VIEW: Vec3 = Vec3::new(0.72, -0.69, -0.25);
/// Nearly from the side, so that a slope ahead is not seen edge on.
pub const SLOPE_VIEW: Vec3 = Vec3::new(1.0, -0.12, -0.22);

/// What to draw.
#[derive(Clone, Debug)]
pub struct Sheet<'a> {
    /// A skeleton with a head, two hands and two feet by name is drawn as a person, and any other as rods.
    pub skeleton: &'a Skeleton,
    /// Text that does not fit is cut short, here and elsewhere.
    pub title: String,
    /// From 1 to [`MAX_PANELS`], all drawn at one scale.
    pub panels: Vec<Panel>,
    /// Colour indices and what they stand for.
    pub legend: Vec<(usize, String)>,
    /// The direction in which the camera looks, in component space and of any length.
    pub view: Vec3,
}

/// One pose.
#[derive(Clone, Debug)]
pub struct Panel {
    /// Written under it.
    pub caption: String,
    /// Each bone's component-space transform.
    pub pose: Vec<Transform>,
    /// Each bone's colour index: one of seven hues, which repeat in other shades, or [`NEUTRAL_COLOUR`].
    pub colours: Vec<usize>,
    /// Component-space points to ring, such as IK targets.
    pub markers: Vec<Vec3>,
    /// The capsule whose ground is drawn, with z = 0 for the ground beneath it. Without one, a level grid is.
    pub mover: Option<Mover>,
}

/// Why a sheet cannot be drawn. Panels count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PictureError {
    #[error("a sheet takes 1 to {MAX_PANELS} panels, and this one has {0}")]
    PanelCount(usize),
    #[error("panel {panel} has {transforms} transforms and {colours} colours for {bones} bones")]
    BoneCount { panel: usize, transforms: usize, colours: usize, bones: usize },
    #[error("bone `{bone}` in panel {panel} is not finite and within ±{:e} cm", limits::MAGNITUDE)]
    BoneOutOfRange { panel: usize, bone: String },
    #[error("a marker in panel {panel} is not finite and within ±{:e} cm", limits::MAGNITUDE)]
    MarkerOutOfRange { panel: usize },
    #[error("the view direction is zero or not finite")]
    ViewDirection,
    #[error("the picture could not be encoded: {0}")]
    Encoding(String),
}

/// Draws `sheet`, and returns the bytes of a PNG file.
pub fn render(sheet: &Sheet) -> Result<Vec<u8>, PictureError> {
    draw(sheet)?.to_png()
}

/// Draws rows of sheets, each with its own skeleton, view and scale, as one PNG file.
pub fn render_rows(rows: &[Vec<Sheet>]) -> Result<Vec<u8>, PictureError> {
    let (mut placed, mut size) = (Vec::new(), UVec2::ZERO);
    for row in rows {
        let mut corner = uvec2(0, size.y);
        for sheet in row {
            let page = draw(sheet)?;
            let page_size = page.size();
            placed.push((page, corner));
            size = size.max(corner + page_size);
            corner.x += page_size.x;
        }
    }
    if placed.is_empty() {
        return Err(PictureError::PanelCount(0));
    }
    let mut whole = Canvas::new(size, palette::PAGE);
    placed.iter().for_each(|(page, corner)| whole.paste(page, *corner));
    whole.to_png()
}

fn draw(sheet: &Sheet) -> Result<Canvas, PictureError> {
    check(sheet)?;
    let camera = Camera::looking(sheet.view).ok_or(PictureError::ViewDirection)?;
    let figure = Figure::new(sheet.skeleton, &sheet.panels);
    let bodies: Vec<_> = sheet.panels.iter().map(|panel| figure.capsules(panel)).collect();
    let framing = camera.frame(&bodies, &sheet.panels, figure.size / 2.0);
    let layout = Layout::new(sheet, framing.size);
    let mut page = layout.page(sheet);
    for (index, ((panel, body), shot)) in sheet.panels.iter().zip(&bodies).zip(&framing.shots).enumerate() {
        page.paste(&panel::draw(panel, body, shot, &framing), layout.corner(index));
    }
    Ok(page)
}

fn check(sheet: &Sheet) -> Result<(), PictureError> {
    if !(1..=MAX_PANELS).contains(&sheet.panels.len()) {
        return Err(PictureError::PanelCount(sheet.panels.len()));
    }
    let bones = sheet.skeleton.bones().len();
    for (panel, Panel { pose, colours, markers, .. }) in sheet.panels.iter().enumerate() {
        if pose.len() != bones || colours.len() != bones {
            return Err(PictureError::BoneCount {
                panel,
                transforms: pose.len(),
                colours: colours.len(),
                bones,
            });
        }
        let is_drawable = |bone: &Transform| bone.is_finite() && is_in_range(bone.translation);
        if let Some(bone) = sheet.skeleton.indices().find(|bone| !is_drawable(&pose[bone.get()])) {
            return Err(PictureError::BoneOutOfRange { panel, bone: sheet.skeleton.label(bone) });
        }
        if !markers.iter().copied().all(is_in_range) {
            return Err(PictureError::MarkerOutOfRange { panel });
        }
    }
    Ok(())
}

fn is_in_range(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(limits::MAGNITUDE)).all()
}
