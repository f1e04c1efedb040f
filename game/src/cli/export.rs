//! `pilaster export`.

#[derive(clap::Args)]
pub struct ExportArgs {}

pub fn run(_options: ExportArgs) -> anyhow::Result<()> {
    anyhow::bail!("this command is not written yet")
}
