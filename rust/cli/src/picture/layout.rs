//! The page: where the title, panels, captions and legend go.

use super::canvas::Canvas;
use super::{Sheet, palette};
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::iso_8859_1::{FONT_9X18_BOLD, FONT_10X20};
use poseplan::glam::{UVec2, uvec2, vec2};

const PAGE_WIDTHS: [u32; 2] = [480, 1800];
const MARGIN: u32 = 20;
const GAP: u32 = 8;
const TITLE_HEIGHT: u32 = 34;
const LINE_HEIGHT: u32 = 26;
const SWATCH_WIDTH: u32 = 22;
/// Further legend entries are only counted.
const LEGEND_ENTRIES: usize = 64;
const TITLE_FONT: &MonoFont = &FONT_10X20;
const FONT: &MonoFont = &FONT_9X18_BOLD;

pub struct Layout {
    panel: UVec2,
    columns: u32,
    rows: u32,
    /// Without the margins.
    width: u32,
}

impl Layout {
    pub fn new(sheet: &Sheet, panel: UVec2) -> Self {
        let count = sheet.panels.len() as u32;
        let rows = count.div_ceil(PAGE_WIDTHS[1] / (panel.x + GAP));
        let columns = count.div_ceil(rows);
        Self { panel, columns, rows, width: (columns * (panel.x + GAP) - GAP).max(PAGE_WIDTHS[0]) }
    }

    /// A panel's top left corner.
    pub fn corner(&self, index: usize) -> UVec2 {
        let cell = uvec2(index as u32 % self.columns, index as u32 / self.columns);
        uvec2(MARGIN, MARGIN + TITLE_HEIGHT) + cell * (self.panel + uvec2(GAP, GAP + LINE_HEIGHT))
    }

    /// The page with all its text, and without the panels.
    pub fn page(&self, sheet: &Sheet) -> Canvas {
        let legend_top = self.corner((self.rows * self.columns) as usize).y;
        let legend = self.flow_legend(&sheet.legend, legend_top);
        let bottom = legend.last().map_or(legend_top - GAP, |(corner, ..)| corner.y + LINE_HEIGHT - GAP);
        let mut page = Canvas::new(uvec2(self.width + 2 * MARGIN, bottom + MARGIN), palette::PAGE);
        page.text(
            &fitted(&sheet.title, TITLE_FONT, self.width),
            UVec2::splat(MARGIN),
            TITLE_FONT,
            palette::INK,
        );
        for (index, panel) in sheet.panels.iter().enumerate() {
            let caption = fitted(&panel.caption, FONT, self.panel.x);
            let offset = uvec2((self.panel.x - text_width(&caption)) / 2, self.panel.y + 5);
            page.text(&caption, self.corner(index) + offset, FONT, palette::FAINT_INK);
        }
        for (corner, colour, name) in legend {
            if let Some(colour) = colour {
                page.disc(corner.as_vec2() + vec2(8.0, 9.0), 8.0, palette::colour(colour));
            }
            page.text(&name, corner + uvec2(SWATCH_WIDTH, 0), FONT, palette::INK);
        }
        page
    }

    /// Each entry's corner, colour index and text, wrapped into lines.
    fn flow_legend(&self, legend: &[(usize, String)], top: u32) -> Vec<(UVec2, Option<usize>, String)> {
        let shown = (legend.iter().take(LEGEND_ENTRIES))
            .map(|(colour, name)| (Some(*colour), fitted(name, FONT, self.width - SWATCH_WIDTH)));
        let more = (legend.len() > LEGEND_ENTRIES)
            .then(|| (None, format!("and {} more", legend.len() - LEGEND_ENTRIES)));
        let mut next = uvec2(MARGIN, top);
        let place = |(colour, name): (Option<usize>, String)| {
            let width = SWATCH_WIDTH + text_width(&name);
            let corner =
                if next.x + width > MARGIN + self.width { uvec2(MARGIN, next.y + LINE_HEIGHT) } else { next };
            next = corner + uvec2(width + 3 * GAP, 0);
            (corner, colour, name)
        };
        shown.chain(more).map(place).collect()
    }
}

fn text_width(text: &str) -> u32 {
    text.chars().count() as u32 * FONT.character_size.width
}

/// `text` on one line of at most `width` pixels.
fn fitted(text: &str, font: &MonoFont, width: u32) -> String {
    let room = (width / font.character_size.width) as usize;
    let characters = text.chars().map(|character| if character.is_control() { ' ' } else { character });
    if text.chars().count() <= room {
        return characters.collect();
    }
    characters.take(room - 3).chain("...".chars()).collect()
}
