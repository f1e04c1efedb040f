//! Checks a library file without loading it, and tells which platform it is for. The system's loader crashes on a
//! truncated file, and says that a library for another CPU "does not exist".

use std::env::consts::{ARCH, OS};

use anyhow::{Context, Result, bail, ensure};
use object::read::macho::{FatArch, MachOFatFile32, MachOFatFile64};
use object::{Architecture, BinaryFormat, FileKind, Object, ObjectKind, ObjectSegment};

const TRUNCATED_MESSAGE: &str = "this library is half written or damaged; build it again";
const ENTRY_POINT: &[u8] = b"pilaster_plugin";
const LINUX: &str = "Linux";
const MACOS: &str = "macOS";
const WINDOWS: &str = "Windows";

/// A system and a CPU that a library can be built for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Platform {
    system: &'static str,
    cpu: String,
}

impl Platform {
    /// The platform that this program runs on.
    pub fn current() -> Self {
        let system = match OS {
            "windows" => WINDOWS,
            "macos" => MACOS,
            _ => LINUX,
        };
        Self { system, cpu: ARCH.to_owned() }
    }

    fn of(file: &object::File<'_>) -> Self {
        let system = match file.format() {
            BinaryFormat::Pe => WINDOWS,
            BinaryFormat::MachO => MACOS,
            _ => LINUX,
        };
        let cpu = match file.architecture() {
            Architecture::I386 => "x86".to_owned(),
            Architecture::Unknown => "an unknown CPU".to_owned(),
            other => format!("{other:?}").to_lowercase(),
        };
        Self { system, cpu }
    }

    /// The platform that a program file is for. Of a universal binary's CPUs, the first counts.
    pub fn of_program(bytes: &[u8]) -> Result<Self> {
        let first_part = parts_by_cpu(bytes).ok().and_then(|parts| parts.first().copied());
        let file = first_part.and_then(|part| object::File::parse(part).ok());
        let file = file.filter(|file| file.segments().all(|segment| segment.data().is_ok()));
        Ok(Self::of(&file.context("the program is damaged or incomplete; download it again")?))
    }

    pub fn is_windows(&self) -> bool {
        self.system == WINDOWS
    }

    pub fn is_macos(&self) -> bool {
        self.system == MACOS
    }

    /// What to give to `cargo build --target` for this platform.
    pub fn rust_target(&self) -> String {
        let rest = match self.system {
            WINDOWS => "pc-windows-gnu",
            MACOS => "apple-darwin",
            _ => "unknown-linux-gnu",
        };
        format!("{}-{rest}", self.cpu)
    }

    /// The platform's name in a package's manifest, such as `linux-x86_64`.
    pub fn name(&self) -> String {
        format!("{}-{}", self.system.to_lowercase(), self.cpu)
    }

    /// The usual file name of a plugin's library on this platform, such as `libpilaster_fog.so`.
    pub fn library_file_name(&self, plugin: &str) -> String {
        let plugin = plugin.to_lowercase().replace('-', "_");
        match self.system {
            WINDOWS => format!("pilaster_{plugin}.dll"),
            MACOS => format!("libpilaster_{plugin}.dylib"),
            _ => format!("libpilaster_{plugin}.so"),
        }
    }
}

/// Checks that the bytes are a whole dynamic library for this computer.
pub fn check(bytes: &[u8]) -> Result<()> {
    // A universal binary holds code for several CPUs, and macOS picks the right one.
    if OS == "macos" && matches!(FileKind::parse(bytes), Ok(FileKind::MachOFat32 | FileKind::MachOFat64)) {
        return Ok(());
    }
    let file = parse(bytes)?;
    let Platform { system, cpu } = Platform::of(&file);
    let own_system = Platform::current().system;
    ensure!(system == own_system, "this library is for {system}, not {own_system}; build it on this computer");
    ensure!(cpu == ARCH, "this library is for {cpu}, and this CPU is {ARCH}; build it on this computer");
    check_is_whole_library(&file)
}

/// Checks that the bytes are a whole plugin library for any platform, and returns the platforms that it runs on. Only
/// a universal binary for macOS has more than one.
pub fn plugin_platforms(bytes: &[u8]) -> Result<Vec<Platform>> {
    let mut platforms = Vec::new();
    for part in parts_by_cpu(bytes).ok().context(TRUNCATED_MESSAGE)? {
        let file = parse(part)?;
        check_is_whole_library(&file)?;
        platforms.push(Platform::of(&file));
    }
    ensure!(!platforms.is_empty(), TRUNCATED_MESSAGE);
    // Every format stores the names of exported symbols as plain text.
    let has_entry_point = bytes.windows(ENTRY_POINT.len()).any(|window| window == ENTRY_POINT);
    ensure!(has_entry_point, "this library is not a plugin, because it has no symbol `pilaster_plugin`");
    Ok(platforms)
}

/// Splits a universal binary into one library for each CPU. Any other file is returned whole.
fn parts_by_cpu(bytes: &[u8]) -> object::Result<Vec<&[u8]>> {
    match FileKind::parse(bytes) {
        Ok(FileKind::MachOFat32) => MachOFatFile32::parse(bytes)?.arches().iter().map(|cpu| cpu.data(bytes)).collect(),
        Ok(FileKind::MachOFat64) => MachOFatFile64::parse(bytes)?.arches().iter().map(|cpu| cpu.data(bytes)).collect(),
        _ => Ok(vec![bytes]),
    }
}

fn parse(bytes: &[u8]) -> Result<object::File<'_>> {
    match (FileKind::parse(bytes), object::File::parse(bytes)) {
        (_, Ok(file)) => Ok(file),
        (Ok(_), _) => bail!(TRUNCATED_MESSAGE),
        (Err(_), _) if bytes.is_empty() => bail!("this file is empty; build the library again"),
        (Err(_), _) => {
            bail!("this is not a library; give the {} file that the build made", std::env::consts::DLL_SUFFIX)
        }
    }
}

fn check_is_whole_library(file: &object::File<'_>) -> Result<()> {
    let is_other = matches!(file.kind(), ObjectKind::Relocatable | ObjectKind::Executable);
    ensure!(!is_other, "this is not a dynamic library; build a cdylib, or link with -shared");
    // Linkers write the section table last, so a truncated file has no `.text` section.
    let is_complete = file.segments().all(|segment| segment.data().is_ok()) && file.section_by_name(".text").is_some();
    ensure!(is_complete, TRUNCATED_MESSAGE);
    Ok(())
}
