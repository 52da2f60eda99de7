//! The campaign: the ship's mechanics, the curves, matter, the flock, and each boss phase.

mod bosses;
mod content;
mod curves;
mod flock;
mod flow;
mod matter;
mod practice;
mod ship;

use crate::harness::Sim;

/// At tick 0, with these `PATH=VALUE`s.
fn campaign(assignments: &str) -> Sim {
    let mut sim = Sim::new("campaign");
    sim.set(assignments);
    sim
}

/// A bullet that sits on the ship.
fn touch(sim: &mut Sim) -> &mut Sim {
    let at = format!("x={} y={} size=20", sim.number("player.x"), sim.number("player.y"));
    sim.put("bullet[0]", &at)
}

fn count_of(sim: &mut Sim, kind: &str) -> usize {
    let kinds = &sim.machine.game().layout.clone().records;
    let squad = kinds.iter().find(|record| record.name == "squad").unwrap();
    let number = squad.field("kind").unwrap().encode(kind).unwrap();
    sim.live("enemy").iter().filter(|enemy| enemy["kind"] == number).count()
}
