//! The built-in games. Their shaders are in the program, and their images are fetched when they are opened.
//! A site that was built for one game has that game's cartridge in their place.

use super::{address::DEFAULT_GAME, page};
use crate::{
    command::RunArgs,
    formats::Cartridge,
    game::{BuiltIn, Files, Link, Manifest, Package, WithImages, built_in_manifest},
};
use anyhow::{Context, Result, ensure};

pub async fn fetch_package(game: &str) -> Result<Package> {
    if let Some(path) = page::cartridge_path() {
        let package = fetch_cartridge(path).await?;
        ensure!(game == package.name, "this site has only {}", package.name);
        return Ok(package);
    }
    // With its images left empty, it still says which they are.
    let mut paths = Vec::new();
    for origin in Package::built_in_from(&WithImages::default(), game)?.origins.values() {
        paths.push(BuiltIn.resolved(origin)?);
    }
    paths.retain(|path| path.starts_with("assets"));
    let fetched = page::fetch_files(paths.iter().map(|path| path.display().to_string()).collect()).await;
    let images = fetched.map_err(page::error_of).context("cannot fetch its images")?;
    let images = paths.into_iter().zip(images.iter().map(|image| image.to_vec()));
    Package::built_in_from(&WithImages(images.collect()), game)
}

/// The game of an address that names none.
pub async fn default_game() -> Result<String> {
    match page::cartridge_path() {
        Some(path) => Ok(fetch_cartridge(path).await?.name),
        None => Ok(DEFAULT_GAME.to_owned()),
    }
}

async fn fetch_cartridge(path: String) -> Result<Package> {
    let fetched =
        page::fetch_files(vec![path]).await.map_err(page::error_of).context("cannot fetch the game")?;
    Cartridge::decode(&fetched[0].to_vec())?.context("the game's file is not a cartridge")
}

/// Whether the game starts as its maker meant. An address may say whatever the title could, so a reload keeps scores.
pub fn is_fair(game: &str, args: &RunArgs) -> Result<bool> {
    let is_the_same = |link: &Link| {
        let sets_the_same = link.set.keys().eq(args.set.iter().map(|(path, _)| path));
        !link.demo && link.game == game && link.defines() == args.define && sets_the_same
    };
    let title = Manifest::read(&BuiltIn, &built_in_manifest(DEFAULT_GAME)?)?;
    Ok((args.set.is_empty() && args.define.is_empty()) || title.links.values().any(is_the_same))
}
