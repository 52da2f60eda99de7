//! Asking why in the inspector: stepping through a texel's source, and following causes back.

use crate::{desk::Desk, inspector::is_in_the_docs};
use egui::Role;
use egui_kittest::kittest::{NodeT, Queryable};

/// Stopped on the tick on which the ship is first hit, with the question asked.
fn asked_about_a_lost_life(game: &str, assignments: &str) -> Desk {
    let mut desk = Desk::open(game, "", assignments, [1280, 720]);
    desk.click("Plots and breaks").type_into("Field or condition", Role::TextInput, "player.life<5");
    desk.play(3000).select("player");
    let fields = &desk.run().game().layout.records.clone();
    let player = fields.iter().find(|record| record.name == "player").unwrap();
    let life = player.fields.iter().position(|field| field.name == "life").unwrap();
    desk.ui.get_all_by_label("why").nth(life).unwrap().click_accesskit();
    desk.settle();
    assert!(summary(&mut desk).starts_with("player.life went from 5 to 4"), "{}", summary(&mut desk));
    desk
}

fn summary(desk: &mut Desk) -> String {
    let explanation = desk.inspector().explanation().unwrap();
    assert_eq!(explanation.agrees, Some(true));
    explanation.summary()
}

/// Clicks the first read that is of this pool, which must be one that the value depends on.
#[track_caller]
fn follow(desk: &mut Desk, pool: &str) {
    let explanation = desk.inspector().explanation().unwrap();
    let decisive =
        explanation.reads.iter().filter(|read| read.is_decisive() && read.slot != explanation.subject.slot);
    let labels: Vec<_> =
        decisive.map(|read| format!("{} of tick {}", explanation.name_of_read(read), read.tick)).collect();
    let label = labels.iter().find(|label| label.starts_with(pool)).unwrap_or_else(|| panic!("{labels:?}"));
    desk.ui.get_by_label(label).click_accesskit();
    desk.settle();
    assert!(summary(desk).starts_with(pool));
}

#[test]
fn a_lost_life_in_classic_leads_to_the_enemy_that_fired() {
    let mut desk = asked_about_a_lost_life("classic", "");
    let (hit, first_answer) = (desk.run().step(), summary(&mut desk));
    is_in_the_docs(&mut desk, "why-life");
    follow(&mut desk, "bullet[");
    assert_eq!(desk.run().step(), hit - 1);
    assert!(summary(desk.click("Birth")).contains("alive from false to true"));
    is_in_the_docs(&mut desk, "why-birth");
    let [x, y] = desk.inspector().explanation().unwrap().position.unwrap();
    follow(&mut desk, "enemy[");
    let [enemy_x, enemy_y] = desk.inspector().explanation().unwrap().position.unwrap();
    assert!((x - enemy_x).hypot(y - enemy_y) < 80.0);

    desk.click("Go back").click("Go back").click("Go back");
    assert_eq!((desk.run().step(), summary(&mut desk)), (hit, first_answer));
    assert!(summary(desk.click("Step")).starts_with("player.life stayed 4"));
    assert_eq!(desk.click("Last change").run().step(), hit);
}

#[test]
fn a_lost_life_in_the_campaign_leads_to_the_enemy_that_fired() {
    let mut desk = asked_about_a_lost_life("campaign", "player.life=5 player.y=400");
    // A touch costs a life a few ticks later, and the ship hears of it through the pyramid.
    let fields = desk.ui.get_all_by_label_contains("touched_at=");
    fields.into_iter().find(|node| node.accesskit_node().role() == Role::Button).unwrap().click_accesskit();
    desk.settle().click("Last change");
    for pool in ["region[", "group[", "block["] {
        follow(&mut desk, pool);
    }
    follow(&mut desk, "bullet[");
    assert!(summary(desk.click("Birth")).contains("alive from false to true"));
    follow(&mut desk, "enemy[");
}

#[test]
fn the_source_steps_in_over_and_out_and_opens_a_loop_at_any_round() {
    let mut desk = asked_about_a_lost_life("classic", "");
    let is_in = |desk: &mut Desk, function: &str| desk.texts(&format!(".wgsl: {function}(")).len() == 1;
    assert!(is_in(&mut desk, "next_player"));
    assert_eq!(desk.texts("player.life = 4").len(), 1);
    assert!(is_in(desk.click("Step back").click("Step back").click("Step in"), "ship_is_hit"));
    assert_eq!(desk.texts("let bullet").len() + desk.texts("let enemy").len(), 0);

    desk.ui.get_all_by_label_contains(" rounds").next().unwrap().click_accesskit();
    assert_eq!(desk.settle().texts("let enemy").len(), 1);
    desk.ui.get_by_role_and_label(Role::SpinButton, "round").set_value_accesskit(3.0);
    assert_eq!(desk.settle().click("Step over").texts("slot = 3").len(), 1);
    assert!(is_in(desk.click("Step out"), "next_player"));
}
