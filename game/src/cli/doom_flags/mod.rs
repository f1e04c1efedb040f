//! Translates the flags that Doom's launchers and editors pass into Pilaster's own flags.

mod table;

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::iter::Peekable;
use std::path::Path;
use std::vec::IntoIter;

use session::content::has_patch_extension;
use session::files::has_extension;
use table::Meaning;

use super::response_file;

/// The commands that take FILES. With no command, the game is played.
const COMMANDS: [&str; 7] = ["play", "shot", "bench", "check", "compile", "replay", "edit"];
/// Flags of ours that exclude each other.
const RIVALS: [&[&str]; 2] = [&["map", "warp"], &["fullscreen", "windowed"]];

pub struct Translated {
    pub words: Vec<OsString>,
    /// One for each flag that is ignored.
    pub warnings: Vec<String>,
}

/// `program` describes Pilaster's own flags, whose values are never translated.
pub fn translate(mut words: Vec<OsString>, program: &clap::Command) -> Result<Translated, String> {
    let subcommand = |words: &[OsString]| program.find_subcommand(words.get(1)?);
    let takes_files = subcommand(&words).is_none_or(|command| COMMANDS.contains(&command.get_name()))
        && words.get(1).is_none_or(|word| word != "help");
    if takes_files {
        words =
            response_file::expand(words, |word| takes_value(program, word)).map_err(|error| format!("{error:#}"))?;
    }
    let command = subcommand(&words);
    let mut rest = words.into_iter().peekable();
    let output = Vec::from_iter(rest.by_ref().take(1 + usize::from(command.is_some())));
    let mut translator = Translator {
        command: command.unwrap_or(program),
        takes_files,
        rest,
        output,
        options: BTreeMap::new(),
        files: FileList::default(),
        size: [None; 2],
        warnings: BTreeMap::new(),
    };
    while let Some(word) = translator.rest.next() {
        translator.take(word)?;
    }
    Ok(translator.finish())
}

#[derive(Default)]
struct FileList {
    base_game: Option<OsString>,
    /// The files with no flag that come before any `-file` or `-merge`.
    leading: Vec<OsString>,
    merged: Vec<OsString>,
    others: Vec<OsString>,
    /// The files of `-deh` and `-bex`.
    patches: Vec<OsString>,
}

impl FileList {
    fn add_plain(&mut self, file: OsString) {
        let is_leading = self.merged.is_empty() && self.others.is_empty();
        if is_leading { self.leading.push(file) } else { self.others.push(file) }
    }

    /// `replay` and `edit` take one file before FILES. For `edit`, that is the last file if all came with flags.
    fn in_order(mut self, command: &str) -> Vec<OsString> {
        let subject = match command {
            "replay" | "edit" if !self.leading.is_empty() => Some(self.leading.remove(0)),
            "replay" | "edit" => self.others.pop().or_else(|| self.merged.pop()),
            _ => None,
        };
        let mut files =
            Vec::from_iter(self.base_game.into_iter().chain(self.leading).chain(self.merged).chain(self.others));
        // As in dsda-doom, a patch among the other files overrides those of `-deh`.
        let first_patch = files.iter().position(|file| has_patch_extension(Path::new(file))).unwrap_or(files.len());
        files.splice(first_patch..first_patch, self.patches);
        subject.into_iter().chain(files).collect()
    }
}

struct Translator<'a> {
    command: &'a clap::Command,
    /// Doom's flags are left alone for a command that takes no FILES.
    takes_files: bool,
    rest: Peekable<IntoIter<OsString>>,
    /// The program, the command, and the flags that were already ours.
    output: Vec<OsString>,
    /// The flags of ours that Doom's flags stand for, with their values. A later flag replaces an earlier one.
    options: BTreeMap<&'static str, Option<OsString>>,
    files: FileList,
    /// The values of `-width` and `-height`.
    size: [Option<u32>; 2],
    /// The warning for each ignored flag.
    warnings: BTreeMap<String, String>,
}

impl Translator<'_> {
    fn take(&mut self, mut word: OsString) -> Result<(), String> {
        if takes_value(self.command, &word) {
            // clap accepts a value that begins with a hyphen only in the form `--out=-ab.png`.
            let is_value = |value: &OsString| {
                !value.as_encoded_bytes().starts_with(b"--") && table::meaning(&lower_case(value)).is_none()
            };
            if let Some(value) = self.rest.next_if(is_value) {
                word.push("=");
                word.push(value);
            }
            self.output.push(word);
        } else if !self.takes_files {
            self.output.push(word);
        } else if word == "--" {
            for file in &mut self.rest {
                self.files.add_plain(file);
            }
        } else if is_doom_flag(&word) {
            self.take_doom_flag(&lower_case(&word))?;
        } else if is_flag(&word) {
            self.output.push(word);
        } else if !word.is_empty() {
            self.files.add_plain(word);
        }
        Ok(())
    }

    fn take_doom_flag(&mut self, flag: &str) -> Result<(), String> {
        let Some(meaning) = table::meaning(flag) else {
            // There is no telling how many values an unknown flag has.
            while self.rest.next_if(|word| !is_flag(word) && !is_game_file(word)).is_some() {}
            self.ignore(flag);
            return Ok(());
        };
        match meaning {
            Meaning::BaseGame => self.files.base_game = Some(self.value(flag, "freedoom2.wad")?),
            Meaning::MergedFiles => self.files.merged.extend(take_files(&mut self.rest)),
            Meaning::Files => self.files.others.extend(take_files(&mut self.rest)),
            Meaning::Patches => self.files.patches.extend(take_files(&mut self.rest).map(with_patch_extension)),
            Meaning::Switches(names) => {
                for name in names {
                    self.set(flag, name, None);
                }
            }
            Meaning::Value(name, example) => {
                let value = self.value(flag, example)?;
                // The compatibility level -1 asks for the port's default.
                if name != "compatibility" || value != "-1" {
                    self.set(flag, name, Some(value));
                }
            }
            Meaning::Warp => self.take_warp(flag)?,
            Meaning::SkillFromZero => {
                let skill = self.number(flag, "3")?.saturating_add(1);
                self.set(flag, "skill", Some(skill.to_string().into()));
            }
            Meaning::Width => self.take_side(flag, 0)?,
            Meaning::Height => self.take_side(flag, 1)?,
            Meaning::Geometry => {
                let geometry = lower_case(&self.value(flag, "1280x720")?);
                self.set(flag, "size", Some(geometry.trim_end_matches(['w', 'f']).into()));
                if geometry.ends_with(['w', 'f']) {
                    self.set(flag, if geometry.ends_with('w') { "windowed" } else { "fullscreen" }, None);
                }
            }
            Meaning::Ignored(values) => {
                for _ in 0..values {
                    self.rest.next_if(|word| !is_flag(word));
                }
                self.ignore(flag);
            }
        }
        Ok(())
    }

    /// `-warp` has one number, two numbers, a map's name, or nothing, which means the first map.
    fn take_warp(&mut self, flag: &str) -> Result<(), &'static str> {
        let is_number = |word: &OsString| lower_case(word).parse::<u8>().is_ok();
        let is_map_name = |word: &OsString| {
            matches!(
                lower_case(word).as_bytes(),
                [b'm', b'a', b'p', .., b'0'..=b'9'] | [b'e', _, b'm', .., b'0'..=b'9']
            )
        };
        if let Some(mut numbers) = self.rest.next_if(is_number) {
            if let Some(map) = self.rest.next_if(is_number) {
                numbers.push(",");
                numbers.push(map);
            }
            self.set(flag, "warp", Some(numbers));
        } else if let Some(name) = self.rest.next_if(is_map_name) {
            self.set(flag, "map", Some(name));
        } else if self.rest.peek().is_some_and(|word| !is_flag(word) && !is_game_file(word) && !word.is_empty()) {
            return Err("-warp needs a map's number, as in -warp 7; or an episode's and a map's, as in -warp 1 3");
        } else if self.has_flag("no-title") {
            self.set(flag, "no-title", None);
        }
        Ok(())
    }

    /// If only one side is given, the frame is 4:3.
    fn take_side(&mut self, flag: &str, side: usize) -> Result<(), String> {
        self.size[side] = Some(self.number(flag, "800")?);
        let [width, height] = self.size.map(|side| side.map(u64::from));
        let width = width.unwrap_or(height.unwrap_or_default() * 4 / 3);
        self.set(flag, "size", Some(format!("{width}x{}", height.unwrap_or(width * 3 / 4)).into()));
        Ok(())
    }

    fn value(&mut self, flag: &str, example: &str) -> Result<OsString, String> {
        self.rest.next_if(|word| !is_flag(word)).ok_or_else(|| format!("{flag} needs a value, as in {flag} {example}"))
    }

    fn number(&mut self, flag: &str, example: &str) -> Result<u32, String> {
        let value = lower_case(&self.value(flag, example)?);
        value.parse().map_err(|_| format!("{flag} needs a number, as in {flag} {example}"))
    }

    fn has_flag(&self, name: &str) -> bool {
        name == "help"
            || (name == "version" && self.command.get_version().is_some())
            || self.command.get_arguments().any(|own| own.get_long() == Some(name))
    }

    /// Lets Doom's `flag` stand for our flag `name`, if this command has that.
    fn set(&mut self, flag: &str, name: &'static str, value: Option<OsString>) {
        if self.has_flag(name) {
            self.options.retain(|other, _| !are_rivals(other, name));
            self.options.insert(name, value);
        } else {
            self.ignore(flag);
        }
    }

    fn ignore(&mut self, flag: &str) {
        let own = table::own_counterpart(flag).unwrap_or(&flag[1..]);
        let hint = if self.has_flag(own) { format!("; Pilaster's own flag is --{own}") } else { String::new() };
        self.warnings.insert(flag.to_owned(), format!("{} is ignored{hint}", flag.escape_debug()));
    }

    /// A flag that was given in our own form wins over Doom's form of it.
    fn finish(self) -> Translated {
        let mut words = self.output;
        let name_of = |word: &OsString| Some(lower_case(word).strip_prefix("--")?.split('=').next()?.to_owned());
        let given = Vec::from_iter(words.iter().filter_map(name_of));
        for (name, value) in self.options {
            if !given.iter().any(|other| are_rivals(other, name)) {
                let mut word = OsString::from(format!("--{name}"));
                if let Some(value) = value {
                    word.push("=");
                    word.push(value);
                }
                words.push(word);
            }
        }
        let files = self.files.in_order(self.command.get_name());
        if !files.is_empty() {
            words.push("--".into());
            words.extend(files);
        }
        Translated { words, warnings: self.warnings.into_values().collect() }
    }
}

fn lower_case(word: &OsStr) -> String {
    word.to_string_lossy().to_ascii_lowercase()
}

fn are_rivals(first: &str, second: &str) -> bool {
    first == second || RIVALS.iter().any(|group| group.contains(&first) && group.contains(&second))
}

/// Whether a word has the form `-flag` or `+flag`. The name of a file that exists may begin with `+`.
fn is_doom_flag(word: &OsStr) -> bool {
    match word.as_encoded_bytes() {
        [b'-', first, _, ..] => first.is_ascii_alphabetic(),
        [b'+', first, ..] => first.is_ascii_alphabetic() && !Path::new(word).exists(),
        _ => false,
    }
}

/// Whether a word is a flag of any kind. A negative number is not.
fn is_flag(word: &OsStr) -> bool {
    is_doom_flag(word) || matches!(word.as_encoded_bytes(), [b'-', second, ..] if !second.is_ascii_digit())
}

fn is_game_file(word: &OsStr) -> bool {
    ["wad", "zip", "pk3", "toml", "deh", "bex"].iter().any(|extension| has_extension(Path::new(word), extension))
}

/// After `-deh`, a patch's extension may be left out.
fn with_patch_extension(name: OsString) -> OsString {
    let candidates = ["", ".bex", ".deh"].map(|extension| [name.as_os_str(), extension.as_ref()].join(OsStr::new("")));
    candidates.into_iter().find(|path| Path::new(path).is_file()).unwrap_or(name)
}

/// Takes the words up to the next flag. An editor passes an empty word for an empty list of resources.
fn take_files(words: &mut Peekable<IntoIter<OsString>>) -> impl Iterator<Item = OsString> {
    std::iter::from_fn(|| words.next_if(|word| !is_flag(word))).filter(|word| !word.is_empty())
}

/// Whether `word` is a long flag, of this command or a subcommand, that a value must follow.
fn takes_value(command: &clap::Command, word: &OsStr) -> bool {
    let Some(name) = word.to_str().and_then(|word| word.strip_prefix("--")) else { return false };
    command.get_arguments().any(|flag| flag.get_long() == Some(name) && flag.get_action().takes_values())
        || command.get_subcommands().any(|subcommand| takes_value(subcommand, word))
}
