// Walk to the coin. Change anything here, and save: the running game takes it up.

const SPEED = 10;
const REACH = 80;
const MARGIN = vec2i(100, 160);

/// The player. @in(state)
struct Hero {
    /// Centre, in field pixels. @axes(x, y)
    at: vec2i,
    /// Coins so far.
    score: u32,
}

/// The thing to walk to. @in(state)
struct Coin {
    /// Centre, in field pixels. @axes(x, y)
    at: vec2i,
}

/// Each field counts the times to play the sound of its name. @in(state)
struct Outbox {
    /// The coin is taken.
    chime: u32,
}

// The rules. Each record works out its own next value, from the old values of any of them.

fn is_starting() -> bool {
    return input.tick == 0u || pressed(BUTTON_RESTART);
}

fn is_coin_taken() -> bool {
    return !is_starting() && all(abs(load_hero().at - load_coin().at) < vec2i(REACH));
}

fn next_hero() -> Hero {
    if is_starting() { return Hero(vec2i(600, 540), 0u); }
    let hero = load_hero();
    let at = clamp(hero.at + held_direction() * SPEED, MARGIN, vec2i(FIELD_PIXELS) - MARGIN);
    return Hero(at, hero.score + u32(is_coin_taken()));
}

fn next_coin() -> Coin {
    if is_starting() { return Coin(vec2i(1300, 540)); }
    if !is_coin_taken() { return load_coin(); }
    let dice = vec2u(random(input.tick, 0u), random(input.tick, 1u));
    return Coin(MARGIN + vec2i(dice % (FIELD_PIXELS - 2u * vec2u(MARGIN))));
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_hero(texel) { return pack_hero(next_hero(), texel); }
    if holds_coin(texel) { return pack_coin(next_coin(), texel); }
    return pack_outbox(Outbox(load_outbox().chime + u32(is_coin_taken())), texel);
}

// The picture. game.toml lists these functions as its layers.

fn background() -> Sprite {
    return slab(MIDDLE, SCREEN, vec4f(0.1, 0.13, 0.24, 1.0));
}

/// @layer(coin)
fn coin_sprite() -> Sprite {
    return enlarged(sprite(ART_COIN, vec2f(load_coin().at)), 6.0);
}

/// @layer(hero)
fn hero_sprite() -> Sprite {
    return enlarged(sprite(ART_HERO, vec2f(load_hero().at)), 8.0);
}

fn greeting() -> Label {
    return label(TEXT_HELLO, vec2f(60.0, 70.0), 72.0, ALIGN_LEFT, BRIGHT);
}

fn score() -> Label {
    return label(number_text(load_hero().score, 1u), vec2f(1860.0, 70.0), 72.0, ALIGN_RIGHT, AMBER);
}

// The sound: a level for each moment. A WAV or an Ogg file would do as well.

@fragment
fn chime_sound(@builtin(position) position: vec4f) -> @location(0) u32 {
    let t = seconds(position);
    return mono(0.3 * tone(t * 1320.0) * struck(t, 0.3));
}
