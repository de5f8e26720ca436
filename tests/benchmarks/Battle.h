#pragma once

#include "sim/scenario/ScenarioText.h"
#include "sim/walker/WalkerSimulation.h"

#include <fmt/format.h>

namespace walkerscope::bench {

/// Sixteen walkers on hills, seen by a server and two clients. For the whole time all of them drive in wide curves,
/// jump, and fire at the other team. Their hulls are made to last, since a wreck costs next to nothing to store.
inline sim::WalkerScenario battle(int seconds)
{
    constexpr int walkers = 16;
    std::string text = fmt::format(R"(name = "battle"
duration = {}
seed = 11
terrain = "hills"
client = [{{name = "c1"}}, {{name = "c2", latency_ms = 90, jitter_ms = 15, loss = 0.02}}]
tuning.hull.points = 1e7
)",
                                   seconds);
    for (int i = 0; i < walkers; ++i) {
        text += fmt::format("[[walker]]\nname = 'w{}'\nteam = '{}'\nloadout = [3, 1, 2, 4, 1]\n"
                            "position = [{}, 0, {}]\nyaw = {}\n{}",
                            i, i % 2 == 0 ? "blue" : "red", i % 4 * 70 - 105, i / 4 * 70 - 105, i * 22,
                            i % 3 == 0 ? "" : fmt::format("driver = 'c{0}'\ngunner = 'c{0}'\n", i % 3));
    }
    const auto act = [&](double at, const char* verb, int walker, const std::string& keys = "") {
        if (at < seconds)
            text += fmt::format("[[action]]\nat = {:.2f}\ndo = '{}'\nwalker = 'w{}'\n{}\n", at, verb, walker, keys);
    };
    for (int round = 0; round * 10 < seconds; ++round) {
        for (int i = 0; i < walkers; ++i) {
            const double start = round * 10 + 0.1 + i * 0.6;
            act(start, "drive", i,
                fmt::format("throttle = {:.1f}\nsteer = {:.1f}", 0.5 + (round + i) % 6 * 0.1,
                            (i % 2 == 0 ? 1 : -1) * (0.4 + (round * 3 + i) % 5 * 0.1)));
            for (int shot = 0; shot < 3; ++shot) {
                act(start + 1 + shot * 3, "fire", i,
                    fmt::format("hardpoint = {}\ntarget = 'w{}'", shot, (i + 1 + (round + shot) % 2 * 4) % walkers));
            }
            if ((round + i) % 3 == 0) {
                act(start + 5, "jump", i);
                act(start + 5.2, "jump", i);
            }
        }
    }
    return sim::parseWalkerScenario(text, "battle");
}

} // namespace walkerscope::bench
