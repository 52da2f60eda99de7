// Appended to a game's own program, so that the compute shader runs the very same `next_bullet`.

@group(1) @binding(0) var updated: texture_storage_2d<rgba32uint, write>;
/// Departures, grazes and hits. Counting only these rare events is the cheapest use of atomics.
@group(1) @binding(1) var<storage, read_write> events: array<atomic<u32>, 3>;
@group(1) @binding(2) var<uniform> given_ship: vec4i;

@compute @workgroup_size(256)
fn update(@builtin(global_invocation_id) id: vec3u) {
    let old = unpack_bullet(textureLoad(bullets_texture, id.xy, 0));
    let ship = Ship(given_ship.xy, vec2i(given_ship.z), given_ship.w > 0, given_ship.w > 1, given_ship.w > 2);
    let bullet = next_bullet(old, ship);
    textureStore(updated, id.xy, pack_bullet(bullet, id.xy));
    if bullet.contact != CONTACT_NONE || old.alive != bullet.alive {
        atomicAdd(&events[bullet.contact], 1u);
    }
}

@fragment
fn copy_only(@builtin(position) position: vec4f) -> @location(0) vec4u {
    return textureLoad(bullets_texture, vec2u(position.xy), 0);
}
