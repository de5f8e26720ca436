#pragma once

#include "protocol/model/Frame.h"
#include "protocol/model/Header.h"

// What recordings/samples/version-2.wrec holds. It is made of formulas, so that it stays the same.
namespace walkerscope::test {

inline Header madeUpWorldHeader()
{
    Header header{.runId = "world", .title = "Sample world", .producer = "a game"};
    header.terrain = {3, 10, {1, 2, 3, 4, Terrain::missing, 6}, Vec3{100, 0, 200}};
    header.expectations = {
        {.name = "fuelled", .mode = Expectation::Mode::Always, .condition = "fuel >= 0", .kind = "missile"}};
    header.declarations = {{{"missile", KindShape::Arrow, {1, 1, 4}, 2, "red"}},
                           {{"fuel", "missile", "l", {{0, 1}}, Replication::Owner, 0.25},
                            {.name = "mode", .names = {"off", "on"}},
                            {.name = "doors", .bits = {{"left", 2}}}},
                           {{"launched", "Launched {what}"}},
                           {{"Motor", "missile", {"fuel", "mode"}}}};
    return header;
}

/// A walker, a rocket now and then, 200 trees from tick 100 on, and a missile from every tenth tick that lives for 25.
inline Frame madeUpWorldFrame(Tick tick)
{
    const auto time = static_cast<float>(tick);
    Frame frame{"server", tick, Role::Server};
    frame.entities.push_back({1, "atlas", "blue"});
    frame.entities.back().state.set(fields::body::position, {time, 0, 0});
    for (EntityId id = 2; id < 202 && tick >= 100; ++id) {
        frame.entities.push_back({.id = id, .name = "tree" + std::to_string(id), .kind = "tree"});
        frame.entities.back().state.set(fields::body::position, {static_cast<float>(id), 0, 5});
    }
    for (Tick born = std::max<Tick>(0, (tick - 15) / 10 * 10); born <= tick; born += 10) {
        const auto id = static_cast<EntityId>(1000 + born);
        frame.entities.push_back({.id = id,
                                  .name = "m" + std::to_string(born),
                                  .kind = "missile",
                                  .parent = tick - born < 5 ? 1 : noEntity});
        frame.entities.back().state.watches().add("fuel", 1 - static_cast<float>(tick - born) / 32);
    }
    if (tick % 50 < 30)
        frame.projectiles.push_back({static_cast<std::uint32_t>(tick / 50 + 1), 1, true, {time, 1, 2}, {60, 0, 0}});
    if (tick % 100 == 0)
        frame.shapes.push_back({.draw = Draw::Arrow,
                                .entity = 1,
                                .name = "aim",
                                .to = {time, 1, 1},
                                .color = "red",
                                .layer = "aiming",
                                .local = true,
                                .tick = tick});
    if (tick % 7 == 0)
        frame.shapes.push_back({.draw = Draw::Box,
                                .size = {1, 2, 3},
                                .rotation = {0, 1, 0, 0},
                                .text = "é",
                                .milliseconds = 200,
                                .tick = tick,
                                .file = "a.log",
                                .line = tick});
    return frame;
}

inline constexpr Tick madeUpWorldTicks = 1100;

} // namespace walkerscope::test
