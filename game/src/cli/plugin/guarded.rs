//! A back end with guard bytes before, after and between its rows.

use pilaster_api::{BackendError, Frame, GraphicsBackend, Palette, Presentation};

const PADDING: usize = 37;

pub struct Guarded {
    size: [usize; 2],
    /// The length of the guard at each end.
    margin: usize,
    bytes: Vec<u8>,
    /// Differs from frame to frame, so that no stray value can hide.
    guard: u8,
}

impl Guarded {
    pub fn new(size @ [width, height]: [usize; 2]) -> Self {
        let (margin, guard) = ((1 << 18) + 16 * width, 0xa5);
        Self { size, margin, bytes: vec![guard; 2 * margin + (width + PADDING) * height], guard }
    }

    fn guards(&mut self) -> impl Iterator<Item = (&'static str, &mut [u8])> {
        let [width, height] = self.size;
        let (before, rest) = self.bytes.split_at_mut(self.margin);
        let (rows, after) = rest.split_at_mut((width + PADDING) * height);
        let paddings = rows.chunks_exact_mut(width + PADDING).map(move |row| ("beside the rows", &mut row[width..]));
        [("above the top row", before), ("below the bottom row", after)].into_iter().chain(paddings)
    }
}

impl GraphicsBackend for Guarded {
    fn back_buffer(&mut self) -> Frame<'_> {
        Frame::new(&mut self.bytes[self.margin..], self.size[0], self.size[1], self.size[0] + PADDING)
    }

    fn set_palette(&mut self, _palette: &Palette) -> Result<(), BackendError> {
        Ok(())
    }

    fn flip(&mut self) -> Result<(), BackendError> {
        let (old, new) = (self.guard, self.guard.wrapping_add(101));
        for (place, bytes) in self.guards() {
            if bytes.iter().fold(0, |changes, byte| changes | (byte ^ old)) != 0 {
                return Err(format!(
                    "it made a stray write {place}; keep within `width` and `height`, and step by `stride`"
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
