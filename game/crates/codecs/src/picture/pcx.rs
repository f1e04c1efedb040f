//! Decodes PCX files. A file has a 128-byte header, then the rows, then an optional 256-colour table. Each row is
//! stored as one padded line for each plane.
//!
//! The `pcx` crate is used only to decompress the runs. The crate's own reader refuses alpha planes, treats every 1-bit
//! picture as black and white, and reads the colour table as pixels if the pixels end early.

use std::io::{self, Read};

use pcx::low_level::PALETTE_START;
use pcx::low_level::rle::Decompressor;

use super::{DecodeResult, FrameSink, RgbaFrame, check_length, checked_size};

/// The highest possible compression ratio: two bytes stand for at most 63.
const MAX_COMPRESSION_RATIO: usize = 32;
const CUT_SHORT: &str = "it is cut short";

struct PcxLayout<'a> {
    size: [usize; 2],
    bits: usize,
    planes: usize,
    /// The length of one line, including its padding.
    line_bytes: usize,
    is_compressed: bool,
    /// The colour table, or `None` if the planes are red, green, blue and optionally alpha.
    table: Option<Vec<[u8; 3]>>,
    data: &'a [u8],
}

impl<'a> PcxLayout<'a> {
    fn of(bytes: &'a [u8]) -> DecodeResult<Self> {
        let (header, mut data) = bytes.split_first_chunk::<128>().ok_or(CUT_SHORT)?;
        let word = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
        let [width, height] = [4, 6].map(|first| (word(first + 4) + 1).saturating_sub(word(first)));
        let size = checked_size(width, height)?;
        let bits = usize::from(header[3]);
        let planes = usize::from(header[65]);
        let line_bytes = word(66);
        if line_bytes * 8 < width * bits {
            return Err(format!("its lines of {line_bytes} bytes cannot hold {width} pixels").into());
        }
        check_length(bytes, line_bytes.saturating_mul(planes * (height - 1)), MAX_COMPRESSION_RATIO, size)?;
        let table = match (bits, planes) {
            (1, 1..=4) | (2, 1 | 2) | (4, 1) => Some(small_table(&header[16..][..3 << (bits * planes)])),
            (8, 1) => Some(match data.split_last_chunk::<769>() {
                Some((pixels, [PALETTE_START, table @ ..])) => {
                    data = pixels;
                    table.as_chunks().0.to_vec()
                }
                _ if word(68) == 2 => (0..=255).map(|grey| [grey; 3]).collect(),
                _ => return Err(format!("{CUT_SHORT}, or has no colour table").into()),
            }),
            (8, 3 | 4) => None,
            _ => return Err(format!("{planes} plane(s) of {bits} bit(s) is not a known kind of PCX").into()),
        };
        Ok(Self { size, bits, planes, line_bytes, is_compressed: header[2] == 1, table, data })
    }

    /// Reads all the lines, without their padding.
    fn lines(&self, length: usize, mut stream: impl Read) -> io::Result<Vec<u8>> {
        let mut lines = vec![0; length * self.planes * self.size[1]];
        let mut padding = vec![0; self.line_bytes - length];
        for (number, line) in lines.chunks_exact_mut(length).enumerate() {
            // Skip the padding before each line and not after it, because some programs do not pad the last line.
            if number > 0 {
                stream.read_exact(&mut padding)?;
            }
            stream.read_exact(line)?;
        }
        Ok(lines)
    }

    fn pixel(&self, row: &[u8], length: usize, x: usize) -> [u8; 4] {
        let byte = x * self.bits / 8;
        let shift = 8 - self.bits - x * self.bits % 8;
        let sample = |plane: usize| row[plane * length + byte] >> shift & u8::MAX >> (8 - self.bits);
        let Some(table) = &self.table else {
            return std::array::from_fn(|plane| if plane < self.planes { sample(plane) } else { 255 });
        };
        let index: usize = (0..self.planes).map(|plane| usize::from(sample(plane)) << (plane * self.bits)).sum();
        let [red, green, blue] = table[index];
        [red, green, blue, 255]
    }
}

/// Returns the colour table in the header. Old programs left the table blank, except for a CGA setting in the first
/// byte, and expected the screen's default colours.
fn small_table(bytes: &[u8]) -> Vec<[u8; 3]> {
    let ega = |index: u8| match index {
        6 => [170, 85, 0],
        _ => [2, 1, 0].map(|bit| (index >> bit & 1) * 170 + (index >> 3) * 85),
    };
    match (bytes[1..].iter().all(|&byte| byte == 0), bytes.len() / 3) {
        (false, _) => bytes.as_chunks().0.to_vec(),
        (true, 2) => [0, 15].map(ega).into(),
        (true, 4) => [0, 11, 13, 15].map(ega).into(),
        (true, _) => (0..16).map(ega).collect(),
    }
}

pub fn decode(bytes: &[u8], sink: FrameSink<'_>) -> DecodeResult<()> {
    let layout = &PcxLayout::of(bytes)?;
    let length = (layout.size[0] * layout.bits).div_ceil(8);
    let lines = match layout.is_compressed {
        true => layout.lines(length, Decompressor::new(layout.data)),
        false => layout.lines(length, layout.data),
    };
    let lines = lines.map_err(|_| CUT_SHORT)?;
    let rows = lines.chunks_exact(length * layout.planes);
    let pixels = &mut rows.flat_map(|row| (0..layout.size[0]).map(move |x| layout.pixel(row, length, x)));
    sink(RgbaFrame { size: layout.size, pixels, milliseconds: 1, anchor: None });
    Ok(())
}

pub fn colour_table(bytes: &[u8]) -> DecodeResult<Option<Vec<[u8; 3]>>> {
    Ok(PcxLayout::of(bytes)?.table)
}
