//! Implements `cargo xtask package` and `cargo xtask cross-check`. This crate is separate from xtask so that
//! `cargo xtask play` does not have to compile it.

#[path = "../../../src/cli/pack/archive.rs"]
mod archive;
mod cross_check;
mod licences;
mod links;
#[path = "../../../src/cli/pack/macos_bundle.rs"]
mod macos_bundle;
mod package;
mod target;
mod workspace;

use anyhow::{Result, bail};
use target::BuildTarget;
use workspace::Workspace;

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let workspace = Workspace::find()?;
    match Vec::from_iter(arguments.iter().map(String::as_str)).as_slice() {
        ["package"] => package::make(&workspace, &BuildTarget::own(&workspace)?),
        ["package", "--target", triple] => package::make(&workspace, &BuildTarget::named(triple, &workspace)?),
        ["licences"] => licences::write(&workspace),
        ["cross-check", platforms @ ..] => cross_check::run(&workspace, platforms),
        _ => bail!("usage: cargo xtask package [--target TRIPLE], or cargo xtask cross-check [windows] [arm] [macos]"),
    }
}
