//! Where each part of a map was written, so that a message can point there.

use std::fmt::Display;
use std::ops::Range;
use std::sync::OnceLock;

use toml::Spanned;
use world::FaceId;

use crate::{Error, File};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The map, and no one part of it.
    Whole,
    /// At a byte of a TOML file.
    Text { noun: &'static str, offset: usize },
    /// Numbered from 0, as map editors do. In UDMF it begins on a line of the text too.
    Record { noun: &'static str, number: u32, line: Option<u32> },
}

impl Origin {
    pub(crate) fn of<Value>(noun: &'static str, spanned: &Spanned<Value>) -> Self {
        Self::Text { noun, offset: spanned.span().start }
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Whole => "map",
            Self::Text { noun, .. } | Self::Record { noun, .. } => noun,
        }
    }
}

/// Each list runs in parallel with the map's own.
#[derive(Default)]
pub struct Origins {
    /// The file, and in a WAD the map.
    whole: String,
    /// With the byte at which each of its lines begins, found when first wanted.
    toml: Option<(File, OnceLock<Vec<usize>>)>,
    pub lines: Vec<Origin>,
    /// The lines that are the backs of linedefs with no two-sided flag, each a solid wall.
    pub flipped: Range<usize>,
    pub sectors: Vec<Origin>,
    pub things: Vec<Origin>,
    pub triggers: Vec<Origin>,
    pub textures: Vec<Origin>,
    /// `None` if the map has no start.
    pub start: Option<Origin>,
}

impl Origins {
    pub(crate) fn of_toml(file: &File) -> Self {
        Self { toml: Some((file.clone(), OnceLock::new())), ..Self::of_wad(file.name.clone()) }
    }

    pub(crate) fn of_wad(whole: String) -> Self {
        Self { whole, ..Self::default() }
    }

    pub fn is_toml(&self) -> bool {
        self.toml.is_some()
    }

    /// What a message begins with.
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

    /// What a message about another part calls it.
    pub fn name(&self, origin: Origin) -> String {
        match origin {
            Origin::Whole => "the map".into(),
            Origin::Text { noun, offset } => format!("the {noun} on line {}", self.line_and_column(offset)[0]),
            Origin::Record { noun, number, .. } => format!("{noun} {number}"),
        }
    }

    /// Which side of its linedef a face is.
    pub fn side(&self, face: FaceId) -> &'static str {
        if face.is_back() || self.flipped.contains(&(face.line().0 as usize)) { "back" } else { "front" }
    }

    pub fn error(&self, origin: Origin, message: impl Display) -> Error {
        Error::new(self.place(origin), message)
    }

    fn line_and_column(&self, offset: usize) -> [usize; 2] {
        let Some((file, starts)) = &self.toml else { return [1, 1] };
        let starts = starts.get_or_init(|| {
            let ends = file.bytes.iter().enumerate().filter(|&(_, &byte)| byte == b'\n');
            [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        let before = String::from_utf8_lossy(&file.bytes[starts[line - 1]..offset]);
        [line, before.trim_start_matches('\u{feff}').chars().count() + 1]
    }
}
