//! Checks a library file before the system loads it. The system's loader crashes on a truncated file, and says that a
//! library for another CPU "does not exist".

use std::env::consts::{ARCH, OS};

use anyhow::{Result, bail, ensure};
use object::{Architecture, BinaryFormat, FileKind, Object, ObjectKind, ObjectSegment};

const TRUNCATED_MESSAGE: &str = "this library is half written or damaged; build it again";

pub fn check(bytes: &[u8]) -> Result<()> {
    let file = match (FileKind::parse(bytes), object::File::parse(bytes)) {
        // A universal binary holds code for several CPUs, and macOS picks the right one.
        (Ok(FileKind::MachOFat32 | FileKind::MachOFat64), _) if OS == "macos" => return Ok(()),
        (_, Ok(file)) => file,
        (Ok(_), _) => bail!(TRUNCATED_MESSAGE),
        (Err(_), _) if bytes.is_empty() => bail!("this file is empty; build the library again"),
        (Err(_), _) => {
            bail!("this is not a library; give the {} file that the build made", std::env::consts::DLL_SUFFIX)
        }
    };
    let system = match file.format() {
        BinaryFormat::Pe => "Windows",
        BinaryFormat::MachO => "macOS",
        _ => "Linux",
    };
    let own_system = if cfg!(windows) {
        "Windows"
    } else if OS == "macos" {
        "macOS"
    } else {
        "Linux"
    };
    ensure!(system == own_system, "this library is for {system}, not {own_system}; build it on this computer");
    let cpu = match file.architecture() {
        Architecture::I386 => "x86".to_owned(),
        Architecture::Unknown => "an unknown CPU".to_owned(),
        other => format!("{other:?}").to_lowercase(),
    };
    ensure!(cpu == ARCH, "this library is for {cpu}, and this CPU is {ARCH}; build it on this computer");
    let is_other = matches!(file.kind(), ObjectKind::Relocatable | ObjectKind::Executable);
    ensure!(!is_other, "this is not a dynamic library; build a cdylib, or link with -shared");
    // Linkers write the section table last, so a truncated file has no `.text` section.
    let is_complete = file.segments().all(|segment| segment.data().is_ok()) && file.section_by_name(".text").is_some();
    ensure!(is_complete, TRUNCATED_MESSAGE);
    Ok(())
}
