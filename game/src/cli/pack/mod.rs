//! `pilaster pack`.

#[derive(clap::Args)]
pub struct PackArgs {}

pub fn run(_options: PackArgs) -> anyhow::Result<()> {
    anyhow::bail!("this command is not written yet")
}
