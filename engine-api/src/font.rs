//! A fixed-width bitmap font. The font is scaled only by whole numbers, so that it stays sharp.

use crate::Frame;

/// A character's width and height in pixels, including the gaps to its right and below it.
const CELL_SIZE: [u32; 2] = [6, 10];

/// A character's rows from the top, with the leftmost pixel in the lowest bit. The baseline is under the seventh row.
type Glyph = [u8; 9];

/// Returns the width and height that [`Frame::draw_text`] would cover: 6 by 10 pixels per character, times `scale`.
///
/// ```
/// assert_eq!(pilaster_api::text_size("Hello\nyou", 2), [60, 40]);
/// ```
pub fn text_size(text: &str, scale: u32) -> [u32; 2] {
    let widest = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    let pixels = |cells: usize, cell: u32| (cells as u32).saturating_mul(cell).saturating_mul(scale);
    [pixels(widest, CELL_SIZE[0]), pixels(text.lines().count(), CELL_SIZE[1])]
}

impl Frame<'_> {
    /// Draws one or more lines of text with the top left corner at `x`, `y`, clipped to the frame.
    ///
    /// The font has ASCII, common punctuation, and most accented Latin letters of Europe. Any other character is drawn as a box.
    pub fn draw_text(&mut self, x: i32, y: i32, text: &str, scale: u32, colour: u8) {
        let dot = i64::from(scale);
        let right = self.width() as i64;
        let positions = |start: i32, cell: u32| {
            (0..).map(move |place: i64| i64::from(start).saturating_add(place.saturating_mul(dot * i64::from(cell))))
        };
        let bottom = self.height() as i64;
        for (top, line) in positions(y, CELL_SIZE[1]).take_while(|&top| top < bottom).zip(text.lines()) {
            for (left, character) in positions(x, CELL_SIZE[0]).take_while(|&left| left < right).zip(line.chars()) {
                for (row, mut dots) in (0..).zip(glyph(character)) {
                    // Draw each run of set bits as one rectangle.
                    while dots != 0 {
                        let first = dots.trailing_zeros();
                        let count = (dots >> first).trailing_ones();
                        let corner = [left + i64::from(first) * dot, top + row * dot];
                        self.fill(corner, [i64::from(count) * dot, dot], colour);
                        dots &= u8::MAX << (first + count);
                    }
                }
            }
        }
    }
}

fn glyph(character: char) -> Glyph {
    if let Some(glyph) = (character as usize).checked_sub(' ' as usize).and_then(|index| ASCII.get(index)) {
        return *glyph;
    }
    if let Some((_, plain)) = LOOKALIKES.iter().find(|(characters, _)| characters.contains(character)) {
        return glyph(*plain);
    }
    if let Some((_, glyph)) = SYMBOLS.iter().find(|(own, _)| *own == character) {
        return *glyph;
    }
    let accented = ACCENTS.iter().find_map(|(letters, bases, mark)| {
        let (_, base) = letters.chars().zip(bases.chars()).find(|&(letter, _)| letter == character)?;
        // Accented capitals are drawn as lower-case letters, which leave room for the accent.
        let base = if base == 'i' { DOTLESS_I } else { glyph(base) };
        Some(std::array::from_fn(|row| base[row] | mark[row]))
    });
    accented.unwrap_or(if character.is_whitespace() { [0; 9] } else { BOX })
}

/// Parses a glyph from rows of five characters, separated by spaces. A `#` is a pixel that is drawn.
const fn dots(rows: &str) -> Glyph {
    let (mut glyph, mut at) = ([0; 9], 0);
    while at < rows.len() {
        glyph[at / 6] |= ((rows.as_bytes()[at] == b'#') as u8) << (at % 6);
        at += 1;
    }
    glyph
}

const BOX: Glyph = dots("##### #...# #...# #...# #...# #...# #####");
const DOTLESS_I: Glyph = dots("..... ..... .##.. ..#.. ..#.. ..#.. .###.");

/// Characters that are drawn as the ASCII character that looks most like them.
const LOOKALIKES: [(&str, char); 4] = [("‐‑–—−", '-'), ("‘’‚′", '\''), ("“”„″", '"'), ("×", 'x')];

const SYMBOLS: [(char, Glyph); 16] = [
    ('…', dots("..... ..... ..... ..... ..... ..... #.#.#")),
    ('«', dots("..... ..... ..#.# .#.#. #.#.. .#.#. ..#.#")),
    ('»', dots("..... ..... #.#.. .#.#. ..#.# .#.#. #.#..")),
    ('¡', dots("..... ..... ..#.. ..... ..#.. ..#.. ..#.. ..#.. ..#..")),
    ('¿', dots("..... ..... ..#.. ..... ..#.. .#... #.... #...# .###.")),
    ('•', dots("..... ..... .###. .###. .###.")),
    ('°', dots(".##.. #..#. #..#. .##..")),
    ('©', dots(".###. #...# #.### #.#.# #.### #...# .###.")),
    ('ß', dots(".##.. #..#. #..#. #.#.. #..#. #...# #.##.")),
    ('ł', dots(".##.. ..#.. ..##. .##.. ..#.. ..#.. .###.")),
    ('Ł', dots(".#... .#... .#.#. .##.. ##... .#... .####")),
    ('ø', dots("..... ..... .#### #..## #.#.# ##..# ####.")),
    ('Ø', dots(".#### #..## #.#.# #.#.# #.#.# ##..# ####.")),
    ('æ', dots("..... ..... ##.#. ..#.# .#### #.#.. .#.##")),
    ('Æ', dots(".#### #.#.. #.#.. ##### #.#.. #.#.. #.###")),
    ('ı', DOTLESS_I),
];

/// Each entry has some accented letters, the base letter of each, and the accent's glyph.
const ACCENTS: [(&str, &str, Glyph); 11] = [
    ("áéíóúýćńśźÁÉÍÓÚÝĆŃŚŹ", "aeiouycnszaeiouycnsz", dots("...#. ..#..")),
    ("àèìòùÀÈÌÒÙ", "aeiouaeiou", dots(".#... ..#..")),
    ("âêîôûÂÊÎÔÛ", "aeiouaeiou", dots("..#.. .#.#.")),
    ("äëïöüÿÄËÏÖÜ", "aeiouyaeiou", dots(".#.#.")),
    ("ãñõÃÑÕ", "anoano", dots(".##.# #..#.")),
    ("åůżėÅŮŻĖİ", "auzeauzei", dots("..#..")),
    ("čěňřšžăğČĚŇŘŠŽĂĞ", "cenrszagcenrszag", dots(".#.#. ..#..")),
    ("őűŐŰ", "ouou", dots("..#.# .#.#.")),
    ("āēīūĀĒĪŪ", "aeiuaeiu", dots(".###.")),
    ("ąęĄĘ", "aeAE", dots("..... ..... ..... ..... ..... ..... ..... ...#. ...##")),
    ("çşșțÇŞȘȚ", "csstCSST", dots("..... ..... ..... ..... ..... ..... ..... ..#.. .##..")),
];

#[rustfmt::skip]
const ASCII: [Glyph; 95] = [
    dots("....."), // space
    dots("..#.. ..#.. ..#.. ..#.. ..#.. ..... ..#.."), // !
    dots(".#.#. .#.#. .#.#."), // "
    dots(".#.#. .#.#. ##### .#.#. ##### .#.#. .#.#."), // #
    dots("..#.. .#### #.#.. .###. ..#.# ####. ..#.."), // $
    dots("##..# ##..# ...#. ..#.. .#... #..## #..##"), // %
    dots(".##.. #..#. #..#. .##.. #.#.# #..#. .##.#"), // &
    dots("..#.. ..#.. ..#.."), // '
    dots("...#. ..#.. .#... .#... .#... ..#.. ...#."), // (
    dots(".#... ..#.. ...#. ...#. ...#. ..#.. .#..."), // )
    dots("..... #.#.# .###. ##### .###. #.#.#"), // *
    dots("..... ..#.. ..#.. ##### ..#.. ..#.."), // +
    dots("..... ..... ..... ..... ..... .##.. .##.. ..#.. .#..."), // ,
    dots("..... ..... ..... .###. ..... ..... ....."), // -
    dots("..... ..... ..... ..... ..... .##.. .##.."), // .
    dots("....# ....# ...#. ..#.. .#... #.... #...."), // /
    dots(".###. #...# #..## #.#.# ##..# #...# .###."), // 0
    dots("..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###."), // 1
    dots(".###. #...# ....# ..##. .#... #.... #####"), // 2
    dots("####. ....# ....# .###. ....# ....# ####."), // 3
    dots("#..#. #..#. #..#. ##### ...#. ...#. ...#."), // 4
    dots("##### #.... ####. ....# ....# #...# .###."), // 5
    dots(".###. #.... #.... ####. #...# #...# .###."), // 6
    dots("##### ....# ...#. ...#. ..#.. ..#.. ..#.."), // 7
    dots(".###. #...# #...# .###. #...# #...# .###."), // 8
    dots(".###. #...# #...# .#### ....# ....# .###."), // 9
    dots("..... ..... .##.. .##.. ..... .##.. .##.."), // :
    dots("..... ..... .##.. .##.. ..... .##.. .##.. ..#.. .#..."), // ;
    dots("..... ...## .##.. #.... .##.. ...##"), // <
    dots("..... ..... ##### ..... #####"), // =
    dots("..... ##... ..##. ....# ..##. ##..."), // >
    dots(".###. #...# ....# ..##. ..#.. ..... ..#.."), // ?
    dots(".###. #...# #.### #.#.# #.### #.... .####"), // @
    dots(".###. #...# #...# ##### #...# #...# #...#"), // A
    dots("####. #...# #...# ####. #...# #...# ####."), // B
    dots(".#### #.... #.... #.... #.... #.... .####"), // C
    dots("####. #...# #...# #...# #...# #...# ####."), // D
    dots("##### #.... #.... ####. #.... #.... #####"), // E
    dots("##### #.... #.... ####. #.... #.... #...."), // F
    dots(".#### #.... #.... #..## #...# #...# .###."), // G
    dots("#...# #...# #...# ##### #...# #...# #...#"), // H
    dots(".###. ..#.. ..#.. ..#.. ..#.. ..#.. .###."), // I
    dots("..### ....# ....# ....# ....# #...# .###."), // J
    dots("#...# #..#. #.#.. ##... #.#.. #..#. #...#"), // K
    dots("#.... #.... #.... #.... #.... #.... #####"), // L
    dots("#...# ##.## #.#.# #.#.# #...# #...# #...#"), // M
    dots("#...# ##..# ##..# #.#.# #..## #..## #...#"), // N
    dots(".###. #...# #...# #...# #...# #...# .###."), // O
    dots("####. #...# #...# ####. #.... #.... #...."), // P
    dots(".###. #...# #...# #...# #.#.# #..#. .##.#"), // Q
    dots("####. #...# #...# ####. #.#.. #..#. #...#"), // R
    dots(".#### #.... #.... .###. ....# ....# ####."), // S
    dots("##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#.."), // T
    dots("#...# #...# #...# #...# #...# #...# .###."), // U
    dots("#...# #...# #...# #...# .#.#. .#.#. ..#.."), // V
    dots("#...# #...# #...# #.#.# #.#.# ##.## #...#"), // W
    dots("#...# #...# .#.#. ..#.. .#.#. #...# #...#"), // X
    dots("#...# #...# .#.#. ..#.. ..#.. ..#.. ..#.."), // Y
    dots("##### ....# ...#. ..#.. .#... #.... #####"), // Z
    dots(".###. .#... .#... .#... .#... .#... .###."), // [
    dots("#.... #.... .#... ..#.. ...#. ....# ....#"), // \
    dots(".###. ...#. ...#. ...#. ...#. ...#. .###."), // ]
    dots("..#.. .#.#. #...#"), // ^
    dots("..... ..... ..... ..... ..... ..... ..... #####"), // _
    dots(".#... ..#.."), // `
    dots("..... ..... .###. ....# .#### #...# .####"), // a
    dots("#.... #.... ####. #...# #...# #...# ####."), // b
    dots("..... ..... .#### #.... #.... #.... .####"), // c
    dots("....# ....# .#### #...# #...# #...# .####"), // d
    dots("..... ..... .###. #...# ##### #.... .####"), // e
    dots("..### .#... ####. .#... .#... .#... .#..."), // f
    dots("..... ..... .#### #...# #...# #...# .#### ....# .###."), // g
    dots("#.... #.... ####. #...# #...# #...# #...#"), // h
    dots("..#.. ..... .##.. ..#.. ..#.. ..#.. .###."), // i
    dots("...#. ..... ..##. ...#. ...#. ...#. ...#. ...#. ###.."), // j
    dots("#.... #.... #...# #..#. ###.. #..#. #...#"), // k
    dots(".##.. ..#.. ..#.. ..#.. ..#.. ..#.. ...##"), // l
    dots("..... ..... ####. #.#.# #.#.# #.#.# #.#.#"), // m
    dots("..... ..... ####. #...# #...# #...# #...#"), // n
    dots("..... ..... .###. #...# #...# #...# .###."), // o
    dots("..... ..... ####. #...# #...# #...# ####. #.... #...."), // p
    dots("..... ..... .#### #...# #...# #...# .#### ....# ....#"), // q
    dots("..... ..... #.### ##... #.... #.... #...."), // r
    dots("..... ..... .#### #.... .###. ....# ####."), // s
    dots(".#... .#... ####. .#... .#... .#... ..###"), // t
    dots("..... ..... #...# #...# #...# #...# .####"), // u
    dots("..... ..... #...# #...# .#.#. .#.#. ..#.."), // v
    dots("..... ..... #...# #...# #.#.# #.#.# .#.#."), // w
    dots("..... ..... #...# .#.#. ..#.. .#.#. #...#"), // x
    dots("..... ..... #...# #...# #...# #...# .#### ....# .###."), // y
    dots("..... ..... ##### ...#. ..#.. .#... #####"), // z
    dots("...## ..#.. ..#.. ##... ..#.. ..#.. ...##"), // {
    dots("..#.. ..#.. ..#.. ..#.. ..#.. ..#.. ..#.. ..#.."), // |
    dots("##... ..#.. ..#.. ...## ..#.. ..#.. ##..."), // }
    dots("..... ..... .#... #.#.# ...#."), // ~
];
