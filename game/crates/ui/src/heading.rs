//! One line of large text, drawn with the best art that the game has for it.

use pilaster_api::world::Picture;
use pilaster_api::{World, text_size};

use crate::canvas::UiCanvas;
use crate::lettering::LETTER_HEIGHT;
use crate::theme::Theme;

/// A picture of text is used only if each of its pixels gets about this many of the frame's. Below that, strokes vanish.
const LEAST_PIXELS_PER_TEXEL: f64 = 0.9;
/// In a frame with fewer pixels per dot than this, pictures of text are scaled only by whole numbers.
const LOW_RESOLUTION: f64 = 0.6;
/// The width of a space, as a fraction of the capitals' height.
const SPACE_WIDTH: f64 = 0.45;
/// A longer heading is cut off.
const MAX_CHARACTERS: usize = 80;

enum Lettering<'a> {
    /// One picture for the whole text, or one for each character. `None` is a space.
    Pictures {
        pictures: Vec<Option<&'a Picture>>,
        space: f64,
        dots_per_texel: f64,
    },
    BuiltIn {
        text: String,
        size: f64,
    },
}

pub struct Heading<'a> {
    lettering: Lettering<'a>,
    /// The width and height, in dots.
    pub size: [f64; 2],
}

/// Makes headings of one size.
#[derive(Clone, Copy)]
pub struct HeadingFont<'a> {
    pub theme: &'a Theme,
    pub world: World<'a>,
    /// 1 is the size at which the theme's art was drawn.
    pub factor: f64,
    /// A wider heading is made smaller. In dots.
    pub max_width: f64,
    /// The distance between two rows of headings, if there are rows. The built-in font must not grow past it.
    pub row_step: Option<f64>,
}

impl<'a> HeadingFont<'a> {
    pub fn new(theme: &'a Theme, world: World<'a>, factor: f64, max_width: f64) -> Self {
        Self { theme, world, factor, max_width, row_step: None }
    }

    /// Uses the first of these that can show the text: a label, the heading font, the game's font, the built-in font.
    pub fn heading(self, canvas: &UiCanvas<'_, '_>, text: &str) -> Heading<'a> {
        let label = self.theme.labels.get(&text.to_lowercase());
        label.and_then(|label| self.picture(canvas, label.frame(0))).unwrap_or_else(|| self.spelt(canvas, text))
    }

    /// Like `heading`, for a name that must not be taken for a label, such as a map that is called "Nightmare".
    pub fn spelt(self, canvas: &UiCanvas<'_, '_>, text: &str) -> Heading<'a> {
        let text = String::from_iter(text.chars().take(MAX_CHARACTERS));
        self.in_theme_letters(canvas, &text)
            .or_else(|| self.in_game_font(canvas, &text))
            .unwrap_or_else(|| self.in_built_in_font(canvas, text))
    }

    /// A heading that is one picture. Gives `None` if the frame is too small for it to be read.
    pub fn picture(self, canvas: &UiCanvas<'_, '_>, picture: &'a Picture) -> Option<Heading<'a>> {
        self.fit(canvas, vec![Some(picture)], self.theme.scale * self.factor)
    }

    /// The height of the capitals, in dots.
    pub fn height(self) -> f64 {
        self.theme.heading_height() * self.factor
    }

    fn in_theme_letters(self, canvas: &UiCanvas<'_, '_>, text: &str) -> Option<Heading<'a>> {
        let Theme { labels, letters, .. } = self.theme;
        let pictures = spell(text, |letter| {
            let in_font = || letters.get(&letter).or(letters.get(&letter.to_ascii_uppercase()));
            Some(labels.get(&letter.to_lowercase().to_string()).or_else(in_font)?.frame(0))
        })?;
        self.fit(canvas, pictures, self.theme.scale * self.factor)
    }

    fn in_game_font(self, canvas: &UiCanvas<'_, '_>, text: &str) -> Option<Heading<'a>> {
        let capital = self.world.font_letter('A')?;
        let pictures = spell(text, |letter| self.world.font_letter(letter))?;
        self.fit(canvas, pictures, self.height() / capital.height as f64)
    }

    fn in_built_in_font(self, canvas: &UiCanvas<'_, '_>, text: String) -> Heading<'a> {
        let [across, down] = canvas.pixels_per_dot;
        let columns = f64::from(text_size(&text, 1)[0].max(1));
        let wanted = (self.height() / LETTER_HEIGHT * across).round();
        let widest = self.max_width * across / columns;
        let tallest = self.row_step.map_or(wanted, |step| step * down / f64::from(text_size(" ", 1)[1]));
        let scale = wanted.min(widest).min(tallest).floor().max(1.0);
        let size = [columns * scale / across, LETTER_HEIGHT * scale / down];
        Heading { lettering: Lettering::BuiltIn { text, size: scale / across }, size }
    }

    fn fit(self, canvas: &UiCanvas<'_, '_>, pictures: Vec<Option<&'a Picture>>, wanted: f64) -> Option<Heading<'a>> {
        let height = pictures.iter().flatten().map(|picture| picture.height).max()? as f64;
        let space = SPACE_WIDTH * height;
        let width: f64 = pictures.iter().map(|picture| picture.map_or(space, |picture| picture.width as f64)).sum();
        let across = canvas.pixels_per_dot[0];
        let mut pixels_per_texel = wanted.min(self.max_width / width) * across;
        if pixels_per_texel < LEAST_PIXELS_PER_TEXEL {
            return None;
        }
        if across < LOW_RESOLUTION {
            pixels_per_texel = (pixels_per_texel + 1.0 - LEAST_PIXELS_PER_TEXEL).floor().max(1.0);
        }
        let dots_per_texel = pixels_per_texel / across;
        let size = [width * dots_per_texel, height * dots_per_texel];
        Some(Heading { lettering: Lettering::Pictures { pictures, space, dots_per_texel }, size })
    }
}

/// Finds each character's picture. Gives `None` if any character but a space has none.
fn spell<'a>(text: &str, find: impl Fn(char) -> Option<&'a Picture>) -> Option<Vec<Option<&'a Picture>>> {
    text.chars().map(|letter| if letter.is_whitespace() { Some(None) } else { find(letter).map(Some) }).collect()
}

impl Heading<'_> {
    pub fn draw_centred(&self, canvas: &mut UiCanvas<'_, '_>, middle: [f64; 2], tint: Tint<'_>) {
        self.draw(canvas, [middle[0] - self.size[0] / 2.0, middle[1]], tint);
    }

    /// `left` is the middle of the heading's left edge.
    pub fn draw(&self, canvas: &mut UiCanvas<'_, '_>, left: [f64; 2], tint: Tint<'_>) {
        let top = left[1] - self.size[1] / 2.0;
        match &self.lettering {
            Lettering::BuiltIn { text, size } => {
                canvas.text([left[0] + self.size[0] / 2.0, top], text, *size, tint.colour);
            }
            Lettering::Pictures { pictures, space, dots_per_texel } => {
                let mut x = left[0];
                for picture in pictures {
                    if let Some(picture) = picture {
                        // A negative anchor lowers a short character, such as a full stop, to the baseline.
                        let lowered = -f64::from(picture.anchor[1].min(0)) * dots_per_texel;
                        canvas.picture(picture, 0..picture.width, [x, top + lowered], *dots_per_texel, tint.table);
                    }
                    x += picture.map_or(*space, |picture| picture.width as f64) * dots_per_texel;
                }
            }
        }
    }
}

/// The colour of the built-in font, and a colour table for pictures.
#[derive(Clone, Copy)]
pub struct Tint<'a> {
    pub colour: [u8; 3],
    pub table: Option<&'a [u8; 256]>,
}

impl Tint<'_> {
    /// Pictures keep their own colours.
    pub const fn plain(colour: [u8; 3]) -> Self {
        Self { colour, table: None }
    }
}
