//! `texelstorm pack`.

use super::{args::PackArgs, guard::check_cartridge, run::open_gpu};
use crate::{
    blocking,
    command::RunArgs,
    desktop::{
        atomic::write_png,
        disk::{read_package, read_script},
        terminal,
    },
    formats::Cartridge,
    game::Input,
    run::{Run, RunOptions},
};
use anyhow::Result;

pub fn pack(args: &PackArgs) -> Result<()> {
    check_cartridge(args)?;
    let script = args.inputs.as_deref().map(read_script).transpose()?;
    let run_args = RunArgs { set: args.set.clone(), ..RunArgs::default() };
    let log = run_args.new_log(read_package(&args.game)?, None, 0)?;
    let game = log.game.clone();
    // Its maker should meet any mistake before their friend does.
    game.check_files()?;

    let gpu = open_gpu()?;
    blocking::compile(&gpu, &game, true);
    let mut run = Run::start(&gpu, log, RunOptions { script, ..RunOptions::default() })?;
    for _ in 0..args.ticks {
        run.tick(Input::default())?;
        blocking::keep_pace(&gpu)?;
    }
    let picture = blocking::screenshot(&mut run, Cartridge::PICTURE)?;
    write_png(&args.file, &Cartridge::encode(&game.package, &picture)?)?;
    terminal::say(format!(
        "Packed {}. Send {} as a file: a chat program would rescale it as a picture.",
        game.package.name,
        args.file.display()
    ));
    Ok(())
}
