#pragma once

// A run in which every value follows from its machine and tick, and which uses all that a frame can hold.
// The files of recordings/samples/ were written from it, so what it gives must never change.

#include "recordings/store/Queries.h"
#include "recordings/store/Writer.h"

namespace walkerscope::test {

inline Header madeUpHeader(const std::string& runId = "made-up")
{
    return {
        .runId = runId,
        .startedAt = 1'800'000'000'000,
        .title = "Made up",
        .producer = "tests",
        .build = "1",
        .terrain = {2, 8, {0, 1, 2.5F, -3}},
        .depots = {{10, 0, -4}},
        .modules = {{"gun", "Gun", ModuleClass::Arm, 3, ModuleKind::Gun, 4.5F, 6, {{Primitive::Cone, {}, {1, 1, 2}}}}},
        .tuning = {{"jump.cooldown", {1.5F}, "s", true}, {"shield.radii", {4, 6, 4}, "m"}},
        .replicated = {"loadout.word", "ammo"},
        .expectations = {{"fuel", Expectation::Mode::Never, "jump.fuel < 0", "atlas", "c1", {5, 50}}},
        .scenario = "duration = 1\n"};
}

inline Entity madeUpAtlas(bool server, Tick tick)
{
    Entity atlas{1, "atlas", "blue"};
    State& state = atlas.state;
    const auto time = static_cast<float>(tick % 4096) / 64;
    state.set(fields::body::position, {time * time - 3, static_cast<float>(tick * tick % 97) / 7, -time});
    state.set(fields::body::owner, server);
    state.set(fields::seats::driver, tick % 100 < 15 ? "" : "c1");
    state.set(fields::loadout::word, tick < 10 ? 0 : 17'958'947);
    state.set(fields::jump::phase, static_cast<JumpPhase>(tick / 11 % 6));
    state.set(fields::wreck::side, tick % 1000 < 400 ? 0 : -1);
    if (server)
        state.set(fields::shield::points, tick % 5000 == 1234 ? -1 : 100); // A spike of one tick.
    else if (tick % 7 != 0)
        state.set(fields::net::snapshotTick, tick - tick % 3);
    state.watches().add("ammo", (std::int64_t{1} << 60) - tick / 5).add("heat", static_cast<double>(tick) / 3);
    state.watches().add("mood", tick % 40 < 20 ? "calm" : "wütend");
    return atlas;
}

/// Every 20 ticks the server has a "hit", and a tick later each client has a "flash" that it caused.
inline Frame madeUpFrame(const std::string& machine, Tick tick)
{
    const bool server = machine == "server";
    Frame frame{machine, tick, server ? Role::Server : Role::Client};
    frame.state.set(fields::machine::display, !server);
    frame.state.watches().add("busy", tick % 3 == 0);
    frame.entities.push_back(madeUpAtlas(server, tick));
    if (tick % 50 >= 20) {
        Entity& scout = frame.entities.emplace_back(Entity{7, "scout", "red"});
        scout.state.set(fields::jump::fuel, 100 - static_cast<float>(tick % 50));
    }
    const auto counter = static_cast<std::uint64_t>(tick / 20 * 2 + 1);
    if (server && tick % 20 == 0) {
        frame.events.push_back({{machine, counter}, tick, "input", noEntity, {}, Values().add("action", "damage")});
        frame.events.push_back({{machine, counter + 1}, tick, "hit", 1, {machine, counter}});
        frame.events.back().values.add("damage", 12.5F).add("hold", 0.1).add("bypassed", true).add("zone", -tick);
    } else if (!server && tick % 20 == 1) {
        frame.events.push_back({{machine, counter}, tick, "flash", 1, {"server", counter + 1}});
    }
    if (const auto age = static_cast<float>(tick % 20); age < 6) {
        frame.projectiles.push_back({static_cast<std::uint32_t>(tick / 20), 7, server, {age, 2, 3}, {60, -age, 0}});
        frame.beams.push_back({7, 1, BeamStop::Bubble, {1, 2, 3}, {4, 5, age}, 9.5F, tick - tick % 20});
    }
    return frame;
}

/// By tick, the server's frame before c1's.
inline std::vector<Frame> madeUpRun(TickRange ticks)
{
    std::vector<Frame> frames;
    for (Tick tick = ticks.first; tick <= ticks.last; ++tick) {
        frames.push_back(madeUpFrame("server", tick));
        frames.push_back(madeUpFrame("c1", tick));
    }
    return frames;
}

inline void record(const std::vector<Frame>& frames, std::unique_ptr<Sink> sink, const Header& header = madeUpHeader())
{
    Writer writer(std::move(sink), header);
    for (const Frame& frame : frames)
        writer.add(frame);
    writer.finish();
}

inline Bytes recordingOf(const std::vector<Frame>& frames, const Header& header = madeUpHeader())
{
    Bytes bytes;
    record(frames, sinkInto(bytes), header);
    return bytes;
}

inline std::vector<Frame> framesOf(const Recording& recording, TickRange range = allTicks)
{
    std::vector<Frame> all;
    forEachTick(recording, recording.machineOrder(), range, [&](Tick, std::span<const Frame* const> frames) {
        for (const Frame* frame : frames)
            all.push_back(*frame);
        return true;
    });
    return all;
}

} // namespace walkerscope::test
