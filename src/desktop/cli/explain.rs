//! `texelstorm explain`: why a field has its value at the end of a run.

use super::{
    args::GameArgs,
    run::{plan_of, run_to_the_end},
};
use crate::{blocking, command::print_json, desktop::terminal, explain::Question};
use anyhow::{Context, Result};
use std::io::{BufWriter, Write, stdout};

pub fn explain(args: &GameArgs, path: &str, has_all_steps: bool) -> Result<()> {
    let mut plan = plan_of(args)?;
    let question = Question::about(path);
    // A mistake in it should not cost a whole run. A replay may have the field only in a later version of its game.
    let looked_up = plan.log.games().map(|game| question.look_up(&game.layout)).reduce(Result::or);
    looked_up.transpose().with_context(|| format!("--path {path}"))?;
    let is_json = std::mem::take(&mut plan.args.json);

    let explanation = blocking::explain(&mut run_to_the_end(plan)?, question)?;
    if is_json {
        return Ok(print_json(&explanation, terminal::standard_output)?);
    }
    let mut out = BufWriter::new(stdout().lock());
    explanation.write_report(&mut out, has_all_steps)?;
    Ok(out.flush()?)
}
