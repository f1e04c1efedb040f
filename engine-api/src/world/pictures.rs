//! Pictures in the game's palette.

use std::sync::Arc;

/// The number of a texture in its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextureId(pub u32);

/// The number of a sprite in the game's rules. A sprite is one pose of an actor, a weapon or an icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpriteId(pub u32);

/// What the game's rules call a sprite. The file `owl-b-3.png` is a rotation of frame `b` of `owl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteName<'a> {
    /// The sprite's name, in lower case.
    pub name: &'a str,
    /// The frame's letter, in lower case. A picture that is not part of an animation has `a`.
    pub letter: char,
}

/// Palette indices, row by row from the top left. A picture is at least one pixel each way.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Pixels across.
    pub width: usize,
    /// Pixels down.
    pub height: usize,
    /// Each pixel's palette index. A transparent pixel holds the colour that it shows on a solid wall.
    pub indices: Vec<u8>,
    /// Whether each pixel is drawn, on a sprite or a see-through wall.
    pub opaque: Vec<bool>,
    /// The point, in pixels from the top left, that goes on an actor's feet.
    pub anchor: [i32; 2],
    /// The width and height of one pixel, in map units. Both are 1 unless the game gives the picture a scale.
    pub scale: [f64; 2],
}

impl Picture {
    /// The picture's width and height in the world, in map units.
    pub fn size_in_units(&self) -> [f64; 2] {
        [self.width as f64 * self.scale[0], self.height as f64 * self.scale[1]]
    }

    /// The [`anchor`](Self::anchor), in map units from the top left.
    pub fn anchor_in_units(&self) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(self.anchor[axis]) * self.scale[axis])
    }
}

#[doc(hidden)]
impl Picture {
    pub const MAX_SIDE: usize = 8192;
    /// The most pixels in all the frames of one file.
    pub const MAX_PIXELS: usize = 256 << 20;

    /// An opaque picture, anchored at the middle of its bottom edge.
    pub fn from_fn(width: usize, height: usize, mut index: impl FnMut(usize, usize) -> u8) -> Self {
        let mut indices = Vec::with_capacity(width * height);
        for y in 0..height {
            indices.extend((0..width).map(|x| index(x, y)));
        }
        let anchor = [width as i32 / 2, height as i32];
        Self { width, height, indices, opaque: vec![true; width * height], anchor, scale: [1.0; 2] }
    }

    /// A transparent picture, which shows `index` on a solid wall.
    pub fn empty(width: usize, height: usize, index: u8) -> Self {
        Self { opaque: vec![false; width * height], ..Self::from_fn(width, height, |_, _| index) }
    }

    /// The picture with left and right swapped.
    pub fn mirrored(mut self) -> Self {
        self.indices.chunks_exact_mut(self.width).for_each(<[u8]>::reverse);
        self.opaque.chunks_exact_mut(self.width).for_each(<[bool]>::reverse);
        self.anchor[0] = self.width as i32 - self.anchor[0];
        self
    }
}

/// One or more frames that loop. A still picture is an animation of one frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation<Frame = Picture> {
    /// Each frame, with the time in the loop at which it ends.
    frames: Arc<[(Frame, u64)]>,
    /// How far into the loop the animation is when the map begins.
    start: u64,
    /// Whether the times are in ticks. Otherwise they are in milliseconds.
    counts_ticks: bool,
}

/// The tick whose frames show at a time that was rounded down. Doom shows tick 0 when its first tick has run, and by
/// then the clock of a game's frames reads two ticks.
#[inline]
fn ticks_shown(milliseconds: u64) -> u64 {
    const TICKS_PER_SECOND: u64 = 35;
    (milliseconds.saturating_add(1).saturating_mul(TICKS_PER_SECOND) / 1000).saturating_sub(2)
}

impl<Frame> Animation<Frame> {
    /// The frame that shows at a time since the map began.
    #[inline]
    pub fn at(&self, milliseconds: u64) -> &Frame {
        self.frame(self.index_at(milliseconds))
    }

    /// The number of the frame that shows at a time since the map began.
    #[inline]
    pub fn index_at(&self, milliseconds: u64) -> usize {
        match &*self.frames {
            [.., _, (_, length)] => {
                let time = if self.counts_ticks { ticks_shown(milliseconds) } else { milliseconds };
                let into_loop = time.wrapping_add(self.start) % length;
                self.frames.partition_point(|(_, end)| *end <= into_loop)
            }
            _ => 0,
        }
    }

    /// One frame, counting from 0.
    ///
    /// # Panics
    /// Panics if there is no such frame.
    #[inline]
    pub fn frame(&self, index: usize) -> &Frame {
        &self.frames[index].0
    }

    /// How many frames there are. There is at least one.
    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// Every frame, in order. The map may begin at any of them.
    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.frames.iter().map(|(frame, _)| frame)
    }

    /// An animation with the same timing and converted frames. A renderer can use it for its own form of a texture.
    pub fn map<Other>(&self, mut convert: impl FnMut(&Frame) -> Other) -> Animation<Other> {
        let frames = self.frames.iter().map(|(frame, end)| (convert(frame), *end)).collect();
        Animation { frames, start: self.start, counts_ticks: self.counts_ticks }
    }
}

#[doc(hidden)]
impl<Frame> Animation<Frame> {
    pub fn still(frame: Frame) -> Self {
        Self { frames: Arc::new([(frame, 1)]), start: 0, counts_ticks: false }
    }

    /// Takes each frame with how many milliseconds it lasts. Gives `None` if there are no frames.
    pub fn new(frames: impl IntoIterator<Item = (Frame, u32)>) -> Option<Self> {
        let mut timed = Vec::new();
        let mut end = 0;
        for (frame, lasts) in frames {
            end += u64::from(lasts.max(1));
            timed.push((frame, end));
        }
        (!timed.is_empty()).then(|| Self { frames: timed.into(), start: 0, counts_ticks: false })
    }

    /// Like [`new`](Self::new), but takes how many ticks each frame lasts.
    pub fn in_ticks(frames: impl IntoIterator<Item = (Frame, u32)>) -> Option<Self> {
        Self::new(frames).map(|animation| Self { counts_ticks: true, ..animation })
    }

    /// The same loop, begun at another of its frames. The frames are shared, and not copied.
    #[must_use]
    pub fn starting_at(&self, index: usize) -> Self {
        let start = index.checked_sub(1).map_or(0, |before| self.frames[before].1);
        Self { frames: Arc::clone(&self.frames), start, counts_ticks: self.counts_ticks }
    }

    /// Changes each frame. The frames are copied first if another animation shares them.
    pub fn change_frames(&mut self, mut change: impl FnMut(&mut Frame))
    where
        Frame: Clone,
    {
        for (frame, _) in Arc::make_mut(&mut self.frames) {
            change(frame);
        }
    }

    /// A number that is the same for the animations that share their frames.
    pub fn frames_address(&self) -> usize {
        Arc::as_ptr(&self.frames).addr()
    }

    /// Each frame, with the millisecond at which it ends.
    pub fn into_timed_frames(self) -> Vec<(Frame, u64)>
    where
        Frame: Clone,
    {
        self.frames.to_vec()
    }
}
