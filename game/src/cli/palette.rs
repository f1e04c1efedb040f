//! `pilaster palette`.

#[derive(clap::Args)]
pub struct PaletteArgs {}

pub fn run(_options: PaletteArgs) -> anyhow::Result<()> {
    anyhow::bail!("this command is not written yet")
}
