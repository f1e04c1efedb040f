//! Goes through the lines of one patch, and keeps track of the block that each line is in.

use super::changes::Changes;
use super::fault::{Fault, quoted};
use super::headers::{self, Block, Header};
use super::source::{Lines, decode, is_comment, is_same_name, trim};
use super::text_block;
use super::warnings::{Place, Warnings};
use crate::File;

/// The most `INCLUDE` lines that one patch may have.
pub const MAX_INCLUDES: usize = 16;

/// What the next line belongs to.
#[derive(Clone, Copy)]
enum Position {
    Outside,
    In(Block),
    /// After a line that should have begun a block. Its warning serves for the properties below it too.
    InFaultyBlock,
    /// After the header of an unknown section. Its warning serves for all the lines up to the next header.
    InFaultySection,
}

/// Where a patch has come from, which decides what it may do.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Lump,
    /// A file, with those of the files that it includes that have been found.
    File(&'a [File]),
    Included {
        has_texts: bool,
    },
}

struct Reader<'a> {
    changes: &'a mut Changes,
    warnings: &'a mut Warnings,
    origin: Origin<'a>,
    lines: Lines<'a>,
    position: Position,
    includes: usize,
}

pub fn read(name: &str, bytes: &[u8], origin: Origin<'_>, changes: &mut Changes, warnings: &mut Warnings) {
    let text = decode(bytes);
    let patch = warnings.add_patch(name);
    let lines = Lines::new(&text);
    let mut reader = Reader { changes, warnings, origin, lines, position: Position::Outside, includes: 0 };
    while let Some(line) = reader.lines.next() {
        let place = Place { patch, line: reader.lines.number };
        if let Err(fault) = reader.read_line(line, place) {
            reader.warnings.add(place, fault);
        }
    }
}

/// Whether a line is one of those with which DeHackEd begins a patch.
pub fn is_preamble(line: &str) -> bool {
    let name = line.split('=').next().unwrap_or_default();
    let mut words = line.split_whitespace();
    ["Patch", "File", "for"].iter().all(|wanted| words.next().is_some_and(|word| word.eq_ignore_ascii_case(wanted)))
        || is_same_name(name, "Doom version")
        || is_same_name(name, "Patch format")
}

impl Reader<'_> {
    fn read_line(&mut self, line: &str, place: Place) -> Result<(), Fault> {
        if line.is_empty() {
            // As in dsda-doom, a blank line ends a block. People leave blank lines inside sections, so those go on.
            match self.position {
                Position::In(block) if block.is_section() => {}
                Position::InFaultySection => {}
                _ => self.position = Position::Outside,
            }
            return Ok(());
        }
        if is_comment(line) || is_preamble(line) {
            return Ok(());
        }
        if let Some(header) = headers::read(line) {
            self.position = if line.starts_with('[') { Position::InFaultySection } else { Position::InFaultyBlock };
            return self.begin(header?);
        }
        match (self.position, line.split_once('=')) {
            (Position::InFaultySection, _) | (Position::InFaultyBlock, Some(_)) => Ok(()),
            (Position::In(Block::Pars), _) => self.changes.set_par_time(line),
            (Position::In(block), Some((name, value))) => self.set(block, trim(name), trim(value), place),
            (Position::In(_), None) => Err(format!("{} has no `=`; write `name = value`", quoted(line)).into()),
            (Position::Outside, Some(_)) => {
                Err("this line is in no block; put it below a line such as `Thing 12`, with no blank line between"
                    .into())
            }
            (Position::Outside | Position::InFaultyBlock, None) => {
                self.position = Position::InFaultyBlock;
                Err(format!("{} begins no block; correct it, or put # before it to make it a comment", quoted(line))
                    .into())
            }
        }
    }

    fn begin(&mut self, header: Header<'_>) -> Result<(), Fault> {
        match header {
            Header::Block(block) => {
                self.changes.begin_block(block)?;
                self.position = Position::In(block);
                Ok(())
            }
            Header::Text(lengths) => {
                self.position = Position::Outside;
                self.replace_text(lengths)
            }
            Header::Include { name, has_texts } => {
                self.position = Position::Outside;
                self.include(name, has_texts)
            }
        }
    }

    fn set(&mut self, block: Block, name: &str, value: &str, place: Place) -> Result<(), Fault> {
        let mut value = value.to_owned();
        while block == Block::Strings && value.ends_with('\\') {
            value.pop();
            let Some(more) = self.lines.next() else { break };
            value.push_str(more);
            if more.is_empty() {
                break;
            }
        }
        if let Some(entry) = self.changes.set(block, name, &value)? {
            self.warnings.note_change(entry, place);
        }
        Ok(())
    }

    fn replace_text(&mut self, lengths: [usize; 2]) -> Result<(), Fault> {
        let block = text_block::read(&mut self.lines, lengths)?;
        if matches!(self.origin, Origin::Included { has_texts: false }) {
            return Ok(());
        }
        self.changes.replace_text(block.old, block.new)?;
        if block.has_leftover {
            return Err("the new text is longer than the second number says, and is cut short; correct it".into());
        }
        Ok(())
    }

    fn include(&mut self, name: &str, has_texts: bool) -> Result<(), Fault> {
        let files = match self.origin {
            Origin::File(files) => files,
            Origin::Lump => return Err("a lump cannot include a file; copy that file's lines in".into()),
            Origin::Included { .. } => {
                return Err("an included file cannot include another; move this line to the main patch".into());
            }
        };
        self.includes += 1;
        if self.includes > MAX_INCLUDES {
            return Err(format!("this passes the limit of {MAX_INCLUDES} includes; join some of the files").into());
        }
        let has_name =
            |file: &&File| file.name.rsplit(['/', '\\']).next().is_some_and(|own| own.eq_ignore_ascii_case(name));
        let Some(file) = files.iter().find(has_name) else {
            return Err(format!("{} was not found; put it beside this patch", quoted(name)).into());
        };
        read(&file.name, &file.bytes, Origin::Included { has_texts }, self.changes, self.warnings);
        Ok(())
    }
}
