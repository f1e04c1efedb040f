//! Values that both the command line and config.toml can give.

use std::str::FromStr;

use pilaster_api::Frame;
use pilaster_api::host::is_valid_name;
use render::RendererKind;

pub const BUILT_IN_RENDERERS: [RendererKind; 2] = [RendererKind::Bsp, RendererKind::Grid];

/// Gives `None` for any other name, which is a plugin's.
pub fn built_in_renderer(name: &str) -> Option<RendererKind> {
    BUILT_IN_RENDERERS.into_iter().find(|kind| kind.name() == name)
}

/// Returns a renderer's name in its usual spelling. Whether a plugin has that name is known only when plugins run.
pub fn parse_renderer(text: &str) -> Result<String, String> {
    let name = formats::fold_name(text);
    if is_valid_name(&name) { Ok(name) } else { Err(unknown_renderer_message(text)) }
}

pub fn unknown_renderer_message(name: &str) -> String {
    format!("there is no renderer {name:?}; use \"bsp\", \"grid\", or the name of a running plugin that is a renderer")
}

/// The width and height at which frames are rendered. `None` means the window's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RenderSize(pub Option<[usize; 2]>);

impl std::fmt::Display for RenderSize {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            Some([width, height]) => write!(formatter, "{width}x{height}"),
            None => formatter.write_str("native"),
        }
    }
}

impl FromStr for RenderSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let folded = formats::fold_name(text);
        if folded == "native" {
            return Ok(Self(None));
        }
        let sides =
            folded.split_once(['x', '×']).map(|(width, height)| [width, height].map(|side| side.trim().parse().ok()));
        match sides {
            Some([Some(width @ 1..=Frame::MAX_WIDTH), Some(height @ 1..=Frame::MAX_HEIGHT)]) => {
                Ok(Self(Some([width, height])))
            }
            Some([Some(_), Some(_)]) => Err(format!(
                "{folded} is past the limits, which are 1x1 and {}x{}",
                Frame::MAX_WIDTH,
                Frame::MAX_HEIGHT
            )),
            _ => Err(format!("{text:?} is not a size; write one like \"1280x720\", or \"native\"")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThreadCount(usize);

impl ThreadCount {
    const MAX: usize = 256;
    /// With more threads than this, waking them costs more than their share of a frame's work.
    const MAX_BY_DEFAULT: usize = 8;

    pub fn count(self) -> usize {
        match self.0 {
            0 => std::thread::available_parallelism().map_or(1, |cores| cores.get().min(Self::MAX_BY_DEFAULT)),
            count => count,
        }
    }
}

impl TryFrom<i64> for ThreadCount {
    type Error = String;

    fn try_from(count: i64) -> Result<Self, String> {
        let valid = usize::try_from(count).ok().filter(|&count| count <= Self::MAX);
        valid
            .map(Self)
            .ok_or_else(|| format!("{count} is past the limits; use 1 to {} threads, or 0 for one a core", Self::MAX))
    }
}

impl FromStr for ThreadCount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<i64>().map_err(|error| error.to_string())?.try_into()
    }
}
