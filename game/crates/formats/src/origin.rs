//! Records where each part of a map was written, so that messages can point there.

use std::fmt::Display;
use std::ops::Range;
use std::sync::OnceLock;

use toml::Spanned;
use world::FaceId;

use crate::text::strip_bom;
use crate::{File, FormatError};

/// The location of one part of a map in its source file. `noun` is what messages call the part, such as "sector".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The map as a whole.
    Whole,
    /// A byte offset in a TOML file.
    Text { noun: &'static str, offset: usize },
    /// A record in a WAD, numbered from 0 as in map editors. `line` is the line on which a UDMF record begins.
    Record { noun: &'static str, number: u32, line: Option<u32> },
}

impl Origin {
    pub(crate) fn of<Value>(noun: &'static str, spanned: &Spanned<Value>) -> Self {
        Self::Text { noun, offset: spanned.span().start }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Whole => "map",
            Self::Text { noun, .. } | Self::Record { noun, .. } => noun,
        }
    }
}

/// The source locations of all of a map's parts. Each list has the same indices as the map's list of that name.
#[derive(Default)]
pub struct Origins {
    /// The name of the file. For a WAD, this includes the name of the map.
    whole: String,
    /// The TOML file, and the byte offset of each of its lines. The offsets are computed on first use.
    toml: Option<(File, OnceLock<Vec<usize>>)>,
    pub lines: Vec<Origin>,
    /// The indices of the lines made from the back sides of linedefs that lack the two-sided flag. Each is a solid
    /// wall.
    pub flipped_lines: Range<usize>,
    pub sectors: Vec<Origin>,
    pub things: Vec<Origin>,
    pub triggers: Vec<Origin>,
    pub textures: Vec<Origin>,
    /// `None` if the map has no start.
    pub start: Option<Origin>,
}

impl Origins {
    pub(crate) fn for_toml(file: &File) -> Self {
        Self { toml: Some((file.clone(), OnceLock::new())), ..Self::for_wad(file.name.clone()) }
    }

    pub(crate) fn for_wad(whole: String) -> Self {
        Self { whole, ..Self::default() }
    }

    pub fn is_toml(&self) -> bool {
        self.toml.is_some()
    }

    /// Formats the location that begins a message, such as `cellar.toml:12:3`.
    pub fn place(&self, origin: Origin) -> String {
        let whole = &self.whole;
        match origin {
            Origin::Whole => whole.clone(),
            Origin::Text { offset, .. } => {
                let [line, column] = self.line_and_column(offset);
                format!("{whole}:{line}:{column}")
            }
            Origin::Record { line: None, .. } => format!("{whole}, {}", self.name(origin)),
            Origin::Record { line: Some(line), .. } => format!("{whole}, {} (TEXTMAP line {line})", self.name(origin)),
        }
    }

    /// Names a part for use inside a message about another part, such as "the sector on line 12".
    pub fn name(&self, origin: Origin) -> String {
        match origin {
            Origin::Whole => "the map".into(),
            Origin::Text { noun, offset } => format!("the {noun} on line {}", self.line_and_column(offset)[0]),
            Origin::Record { noun, number, .. } => format!("{noun} {number}"),
        }
    }

    /// Returns which side of its linedef a face is: "front" or "back".
    pub fn side(&self, face: FaceId) -> &'static str {
        if face.is_back() || self.flipped_lines.contains(&(face.line().0 as usize)) { "back" } else { "front" }
    }

    pub fn error(&self, origin: Origin, message: impl Display) -> FormatError {
        FormatError::new(self.place(origin), message)
    }

    fn line_and_column(&self, offset: usize) -> [usize; 2] {
        let Some((file, starts)) = &self.toml else { return [1, 1] };
        let starts = starts.get_or_init(|| {
            let ends = file.bytes.iter().enumerate().filter(|&(_, &byte)| byte == b'\n');
            [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        let before = String::from_utf8_lossy(&file.bytes[starts[line - 1]..offset]);
        [line, strip_bom(&before).chars().count() + 1]
    }
}
