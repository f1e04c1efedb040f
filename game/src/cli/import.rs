//! `pilaster import`.

#[derive(clap::Args)]
pub struct ImportArgs {}

pub fn run(_options: ImportArgs) -> anyhow::Result<()> {
    anyhow::bail!("this command is not written yet")
}
