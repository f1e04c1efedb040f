//! Draws a sheet with a palette's swatches, its light tables, and some pictures at several light levels.

use codecs::picture::{TrueColourPicture, encode_rgb_png};
use pilaster_api::{Frame, Palette, text_size};
use world::{LIGHT_ROWS, LightTables};

const MARGIN: usize = 16;
const GAP: usize = 8;
/// The room for one line of text, with the gap under it.
const LINE_HEIGHT: usize = 26;
const TEXT_SCALE: u32 = 2;
const SWATCH_SIDE: usize = 18;
/// The size of one entry of a light table.
const ENTRY_SIZE: [usize; 2] = [3, 16 * SWATCH_SIDE / LIGHT_ROWS];
const THUMBNAIL_SIDE: usize = 146;
const WIDTH: usize = 3 * MARGIN + 16 * SWATCH_SIDE + 256 * ENTRY_SIZE[0];
const BACKGROUND: [u8; 3] = [44, 44, 48];
const TEXT_COLOUR: [u8; 3] = [230, 230, 230];
const COLUMNS: [(&str, Treatment); 7] = [
    ("Original", Treatment::Original),
    ("Before", Treatment::OldPalette),
    ("After", Treatment::LightTable(0)),
    ("75% light", Treatment::LightTable(LIGHT_ROWS / 4)),
    ("50% light", Treatment::LightTable(LIGHT_ROWS / 2)),
    ("25% light", Treatment::LightTable(LIGHT_ROWS * 3 / 4)),
    ("12% light", Treatment::LightTable(LIGHT_ROWS * 7 / 8)),
];

/// How one column of the sheet shows the pictures.
#[derive(Clone, Copy)]
enum Treatment {
    Original,
    OldPalette,
    /// In the new palette, through the light table with this number.
    LightTable(usize),
}

/// A picture that has been shrunk to fit its place on the sheet, or enlarged by a whole factor.
pub struct Thumbnail {
    name: String,
    picture: TrueColourPicture,
}

impl Thumbnail {
    pub fn new(name: &str, original: &TrueColourPicture) -> Self {
        let [width, height] = original.size;
        let longer = width.max(height);
        let new_longer = if longer > THUMBNAIL_SIDE { THUMBNAIL_SIDE } else { THUMBNAIL_SIDE / longer * longer };
        let size = original.size.map(|side| (side * new_longer / longer).max(1));
        let mut pixels = Vec::new();
        for y in 0..size[1] {
            let row = &original.pixels[y * height / size[1] * width..];
            pixels.extend((0..size[0]).map(|x| row[x * width / size[0]]));
        }
        Self { name: name.to_owned(), picture: TrueColourPicture { size, pixels } }
    }
}

pub struct Preview<'a> {
    pub palette: &'a Palette,
    pub tables: &'a LightTables,
    pub old_palette: &'a Palette,
    pub thumbnails: &'a [&'a Thumbnail],
}

impl Preview<'_> {
    pub fn to_png(&self) -> std::io::Result<Vec<u8>> {
        let mut sheet = Sheet::default();
        let top = sheet.add_rows(MARGIN + LINE_HEIGHT + 16 * SWATCH_SIDE + MARGIN);
        self.draw_colours(&mut sheet, top + MARGIN);
        let column_left = |column: usize| MARGIN + column * (THUMBNAIL_SIDE + GAP);
        let top = sheet.add_rows(LINE_HEIGHT);
        for (column, (heading, _)) in COLUMNS.into_iter().enumerate() {
            sheet.write([column_left(column), top], heading, TEXT_SCALE);
        }
        for Thumbnail { name, picture } in self.thumbnails {
            let [width, height] = picture.size;
            let top = sheet.add_rows(height + LINE_HEIGHT);
            sheet.write([MARGIN, top + height + GAP / 2], name, 1);
            for (column, (_, treatment)) in COLUMNS.into_iter().enumerate() {
                for (at, pixel) in picture.pixels.iter().enumerate() {
                    let Some(colour) = *pixel else { continue };
                    sheet.fill(
                        [column_left(column) + at % width, top + at / width],
                        [1; 2],
                        self.treat(colour, treatment),
                    );
                }
            }
        }
        encode_rgb_png(&sheet.pixels, WIDTH)
    }

    fn draw_colours(&self, sheet: &mut Sheet, top: usize) {
        let tables_left = 2 * MARGIN + 16 * SWATCH_SIDE;
        sheet.write([MARGIN, top], "Palette", TEXT_SCALE);
        sheet.write([tables_left, top], "Light tables: each colour, from full light to darkness", TEXT_SCALE);
        let top = top + LINE_HEIGHT;
        for (index, &colour) in self.palette.colours().iter().enumerate() {
            let corner = [MARGIN + index % 16 * SWATCH_SIDE, top + index / 16 * SWATCH_SIDE];
            sheet.fill(corner, [SWATCH_SIDE - 1; 2], colour);
            for (row, table) in self.tables.iter().enumerate() {
                let corner = [tables_left + index * ENTRY_SIZE[0], top + row * ENTRY_SIZE[1]];
                sheet.fill(corner, ENTRY_SIZE, self.palette.colours()[usize::from(table[index])]);
            }
        }
    }

    fn treat(&self, colour: [u8; 3], treatment: Treatment) -> [u8; 3] {
        match treatment {
            Treatment::Original => colour,
            Treatment::OldPalette => self.old_palette.colours()[usize::from(self.old_palette.nearest(colour))],
            Treatment::LightTable(row) => {
                let index = self.tables[row][usize::from(self.palette.nearest(colour))];
                self.palette.colours()[usize::from(index)]
            }
        }
    }
}

/// A picture in full colour that is [`WIDTH`] wide, and grows downwards.
#[derive(Default)]
struct Sheet {
    pixels: Vec<[u8; 3]>,
}

impl Sheet {
    /// Returns the first of the new rows.
    fn add_rows(&mut self, count: usize) -> usize {
        let first = self.pixels.len() / WIDTH;
        self.pixels.resize((first + count) * WIDTH, BACKGROUND);
        first
    }

    fn fill(&mut self, [left, top]: [usize; 2], [width, height]: [usize; 2], colour: [u8; 3]) {
        for y in top..top + height {
            self.pixels[y * WIDTH + left..][..width].fill(colour);
        }
    }

    /// Writes one line, which is cut off at the sheet's edge.
    fn write(&mut self, [left, top]: [usize; 2], text: &str, scale: u32) {
        let height = text_size(" ", scale)[1] as usize;
        let mut ink = vec![0; WIDTH * height];
        Frame::new(&mut ink, WIDTH, height, WIDTH).draw_text(left as i32, 0, text, scale, 1);
        for (pixel, ink) in self.pixels[top * WIDTH..].iter_mut().zip(ink) {
            if ink != 0 {
                *pixel = TEXT_COLOUR;
            }
        }
    }
}
