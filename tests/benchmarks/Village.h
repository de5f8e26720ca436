#pragma once

#include "protocol/base/Path.h"

#include <fmt/format.h>

#include <cmath>
#include <fstream>

namespace walkerscope::bench {

/// The logs of a game with faults, from a server and three clients. Each house has a door that is logged on change, and
/// every fourth a villager who is sampled. The last client misses some changes, and a script fails now and then.
struct Village {
    int seconds = 120;
    int houses = 40;

    /// Writes server.log, c1.log to c3.log, and the profile village.toml.
    void writeInto(const Path& folder) const
    {
        std::ofstream(folder / "village.toml") << "replicated = ['visits']\n";
        for (int machine = 0; machine <= clients; ++machine) {
            const std::string name = machine == 0 ? "server" : fmt::format("c{}", machine);
            std::ofstream log(folder / (name + ".log"));
            for (int step = 0; step < seconds * stepsInSecond; ++step)
                log << linesOf(machine, name, step);
        }
    }

private:
    static constexpr int clients = 3;
    static constexpr int stepsInSecond = 5;
    static constexpr int stepsBetweenVisits = 20 * stepsInSecond;

    std::string linesOf(int machine, const std::string& name, int step) const
    {
        const int time = step * 1000 / stepsInSecond + machine * 30;
        const std::string clock = fmt::format("{}:{:02}:{:02}.{:03}", 14 + time / 3'600'000, time / 60'000 % 60,
                                              time / 1000 % 60, time % 1000);
        std::string lines;
        const auto add = [&](const std::string& values) {
            lines += fmt::format("{} SCRIPT       : @WK2 t={} m={} {}\n", clock, time, name, values);
        };
        for (int house = 0; house < houses; ++house) {
            const int x = house % 20 * 12;
            const int z = house / 20 * 12;
            if (step == 0)
                add(fmt::format("w=door{} kind=door body.position=<{}, 0, {}> visits=0", house, x, z));
            if (house % 4 == 0)
                add(fmt::format("w=villager{} kind=villager body.position=<{:.2f}, 0, {:.2f}>", house,
                                x + 4 * std::sin(step * 0.05), z + 4 * std::cos(step * 0.05)));
            const int visit = (step + house % stepsBetweenVisits) / stepsBetweenVisits;
            const bool isMissed = machine == clients && (visit + house) % 16 == 0;
            if (step == 0 || (step + house) % stepsBetweenVisits != 0 || isMissed)
                continue;
            add(fmt::format("w=door{} ev=knock {}{}", house,
                            machine == 0 ? "id=" : "cause=server:", step * houses + house));
            add(fmt::format("w=door{} visits={}", house, visit));
            add(fmt::format("w=door{} draw=sphere at=<{}, 2, {}> radius=1 for=3000", house, x, z));
        }
        if (step % (30 * stepsInSecond) == 77)
            lines += fmt::format("{} SCRIPT    (E): Virtual Machine Exception\n\nReason: NULL pointer to instance\n\n"
                                 "Class:      'Well'\nFunction: 'Draw{}'\n",
                                 clock, step);
        return lines;
    }
};

} // namespace walkerscope::bench
