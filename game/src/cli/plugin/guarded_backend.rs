//! A back end that detects writes outside the frame, with guard bytes before, after and between its rows.

use pilaster_api::{BackendError, Frame, GraphicsBackend, Palette, Presentation};

const ROW_PADDING: usize = 37;

pub struct GuardedBackend {
    size: [usize; 2],
    /// The number of guard bytes at each end of the buffer.
    margin: usize,
    bytes: Vec<u8>,
    /// The value of every guard byte. The value changes each frame, so that a stray write cannot always match it.
    guard: u8,
}

impl GuardedBackend {
    pub fn new(size @ [width, height]: [usize; 2]) -> Self {
        let margin = (1 << 18) + 16 * width;
        let guard = 0xa5;
        Self { size, margin, bytes: vec![guard; 2 * margin + (width + ROW_PADDING) * height], guard }
    }

    fn guards(&mut self) -> impl Iterator<Item = (&'static str, &mut [u8])> {
        let [width, height] = self.size;
        let (before, rest) = self.bytes.split_at_mut(self.margin);
        let (rows, after) = rest.split_at_mut((width + ROW_PADDING) * height);
        let paddings =
            rows.chunks_exact_mut(width + ROW_PADDING).map(move |row| ("beside the rows", &mut row[width..]));
        [("above the top row", before), ("below the bottom row", after)].into_iter().chain(paddings)
    }
}

impl GraphicsBackend for GuardedBackend {
    fn back_buffer(&mut self) -> Frame<'_> {
        Frame::new(&mut self.bytes[self.margin..], self.size[0], self.size[1], self.size[0] + ROW_PADDING)
    }

    fn set_palette(&mut self, _palette: &Palette) -> Result<(), BackendError> {
        Ok(())
    }

    fn flip(&mut self) -> Result<(), BackendError> {
        let old = self.guard;
        let new = old.wrapping_add(101);
        for (place, bytes) in self.guards() {
            if bytes.iter().fold(0, |changes, byte| changes | (byte ^ old)) != 0 {
                return Err(format!(
                    "it wrote outside the frame, {place}; keep within `width` and `height`, and step by `stride`"
                )
                .into());
            }
            bytes.fill(new);
        }
        self.guard = new;
        Ok(())
    }

    fn pixel_aspect(&self) -> f64 {
        let mut presentation = Presentation::default();
        presentation.size = Some(self.size);
        presentation.pixel_aspect()
    }
}
