// The picture. Every pixel asks, but thanks to the grid it asks only one brick.

@fragment
fn picture(pixel: Pixel) -> @location(0) vec4f {
    let game = load_game();
    let at = pixel.at;
    var message = Text();
    if game.phase == PHASE_SERVE { message = TEXT_SERVE; }
    if game.phase == PHASE_WON { message = TEXT_WON; }
    if game.phase == PHASE_LOST { message = TEXT_LOST; }
    var colour = mix(NIGHT, GOLD, words(at, vec2f(960.0, 720.0), 20.0, message));

    let brick = brick_at(vec2i(at * PIXEL));
    let size = vec2f(BRICK_SIZE) / PIXEL;
    let face = block((at - vec2f(0.0, WALL_TOP / PIXEL)) % size, size / 2.0, size / 2.0 - 4.0);
    if brick != NO_BRICK { colour = mix(colour, mix(ROSE, GOLD, f32(brick / COLUMNS) / f32(ROWS - 1u)), face); }

    let bat = vec2f(vec2i(load_bat().x, BAT_Y)) / PIXEL + vec2f(0.0, 14.0);
    colour = mix(colour, SKY, block(at, bat, vec2f(BAT_REACH / PIXEL, 10.0)));
    colour = mix(colour, SKY, numeral(at, vec2f(1880.0, 40.0), 16.0, game.score));
    colour = mix(colour, SLATE * 2.0, numeral(at, vec2f(1880.0, 136.0), 8.0, load_best().score));
    let spare_ball = f32(at.x < 50.0 * f32(game.lives)) * disc(vec2f(at.x % 50.0, at.y), vec2f(34.0, 80.0), 14.0);
    return mix(colour, vec4f(1.0), disc(at, vec2f(load_ball().at) / PIXEL, 14.0) + spare_ball);
}
