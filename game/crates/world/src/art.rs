//! Pictures, already in the game's palette, and sounds.

use std::sync::Arc;

use pilaster_api::Palette;

pub const LIGHT_ROWS: usize = pilaster_api::host::LIGHT_LEVELS;

/// The row of [`Art::sky`] that lies on the horizon.
pub const SKY_HORIZON_ROW: usize = 256;

pub const SKY_COLUMNS_PER_TURN: usize = 1024;

/// For each darkness, from none to nearly black, the index that each index becomes.
pub type LightTables = [[u8; 256]; LIGHT_ROWS];

/// Row-major palette indices, at least one pixel each way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// A hole holds the colour that it shows on a solid wall.
    pub indices: Vec<u8>,
    pub opaque: Vec<bool>,
    /// The point, from the top left, at which a sprite stands on its thing.
    pub anchor: [i32; 2],
}

impl Picture {
    pub const MAX_SIDE: usize = 8192;
    /// Over all the frames of one file.
    pub const MAX_PIXELS: usize = 256 << 20;

    /// A picture with no holes, anchored at the middle of its bottom edge.
    pub fn from_fn(width: usize, height: usize, mut index: impl FnMut(usize, usize) -> u8) -> Self {
        let mut indices = Vec::with_capacity(width * height);
        for y in 0..height {
            indices.extend((0..width).map(|x| index(x, y)));
        }
        let anchor = [width as i32 / 2, height as i32];
        Self { width, height, indices, opaque: vec![true; width * height], anchor }
    }

    /// A picture that is all holes, which show that index on a solid wall.
    pub fn empty(width: usize, height: usize, index: u8) -> Self {
        Self { opaque: vec![false; width * height], ..Self::from_fn(width, height, |_, _| index) }
    }

    pub fn mirrored(mut self) -> Self {
        self.indices.chunks_exact_mut(self.width).for_each(<[u8]>::reverse);
        self.opaque.chunks_exact_mut(self.width).for_each(<[bool]>::reverse);
        self.anchor[0] = self.width as i32 - self.anchor[0];
        self
    }
}

/// One or more frames that loop, each with the milliseconds at which it ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation<Frame = Picture>(Vec<(Frame, u64)>);

impl<Frame> Animation<Frame> {
    pub fn still(frame: Frame) -> Self {
        Self(vec![(frame, 1)])
    }

    /// From frames and how many milliseconds each lasts. `None` if there are none.
    pub fn new(frames: impl IntoIterator<Item = (Frame, u32)>) -> Option<Self> {
        let mut end = 0;
        let timed = frames.into_iter().map(|(frame, lasts)| {
            end += u64::from(lasts.max(1));
            (frame, end)
        });
        Some(Self(timed.collect())).filter(|animation| !animation.0.is_empty())
    }

    #[inline]
    pub fn at(&self, milliseconds: u64) -> &Frame {
        match self.0.as_slice() {
            [.., _, (_, length)] => {
                let into_loop = milliseconds % length;
                &self.0[self.0.partition_point(|(_, end)| *end <= into_loop)].0
            }
            still => &still[0].0,
        }
    }

    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.0.iter().map(|(frame, _)| frame)
    }

    /// Each frame, with the milliseconds at which it ends.
    pub fn into_timed_frames(self) -> Vec<(Frame, u64)> {
        self.0
    }

    pub fn map<Other>(&self, mut convert: impl FnMut(&Frame) -> Other) -> Animation<Other> {
        Animation(self.0.iter().map(|(frame, end)| (convert(frame), *end)).collect())
    }
}

/// A thing in one pose: one sprite, or eight that go anticlockwise round it from its front.
/// Each is an index into [`Art::sprites`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThingFrame(pub Vec<usize>);

/// Left and right samples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound {
    /// Samples a second; not zero.
    pub rate: u32,
    pub samples: Vec<[i16; 2]>,
}

/// Music for a synthesiser.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    /// MIDI's channel messages, in order, each with the second at which it is sent.
    pub messages: Vec<(f64, [u8; 3])>,
    pub seconds: f64,
}

/// Everything that one map needs in order to be drawn.
#[derive(Clone, Debug)]
pub struct Art {
    pub palette: Palette,
    pub light: Box<LightTables>,
    /// All that a WAD has, for flashes and powers; none if the palette is not a WAD's.
    pub palettes: Vec<Palette>,
    pub tables: Vec<[u8; 256]>,
    /// By [`TextureId`](crate::TextureId). One picture may serve under several names.
    pub textures: Vec<Arc<Animation>>,
    pub sky: Animation,
    pub sprites: Vec<Arc<Animation>>,
    /// By [`FrameId`](crate::rules::FrameId). Those that nothing in the map can show are absent.
    pub frames: Vec<Option<ThingFrame>>,
    pub logo: Option<Arc<Animation>>,
}

impl Art {
    /// A frame as seen from in front.
    pub fn front(&self, frame: crate::rules::FrameId) -> Option<&Arc<Animation>> {
        Some(&self.sprites[self.frames[frame.0 as usize].as_ref()?.0[0]])
    }
}
