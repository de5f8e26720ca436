#pragma once

// A healthy server's evening. Players join and leave, walk, throw grenades and get hurt, and each client sees its
// squad.

#include "protocol/base/EntityId.h"
#include "protocol/base/Geometry.h"
#include "protocol/model/ServerName.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <vector>

namespace walkerscope::test {

struct Evening {
    static constexpr int stepsInSecond = 2;
    static constexpr int squadSize = 4;
    static constexpr const char* profile = "replicated = ['health']\n[[kind]]\nname = 'soldier'\nshape = 'person'\n";

    struct Thing {
        EntityId id;
        std::string name;
        const char* kind;
        Vec3 position;
        int health; ///< 0 for a grenade.
    };

    /// One machine in one step. Machine 0 is the server.
    struct View {
        int machine;
        int step;
        std::vector<Thing> things{};
        std::vector<Thing> hurt{};
        std::vector<Thing> gone{};
        bool isLast = false;
    };

    int clients = 64;
    int seconds = 120;

    static std::string nameOf(int machine) { return machine == 0 ? serverName : fmt::format("c{}", machine); }

    void play(const std::function<void(const View&)>& take) const
    {
        for (int step = 0; step <= lastStep(); ++step) {
            for (int machine = 0; machine <= clients; ++machine) {
                if (machine > 0 && !plays(machine, step))
                    continue;
                View view{.machine = machine,
                          .step = step,
                          .isLast = machine > 0 ? !plays(machine, step + 1) : step == lastStep()};
                const int first = machine == 0 ? 1 : (machine - 1) / squadSize * squadSize + 1;
                for (int player = first; player <= std::min(machine == 0 ? clients : first + squadSize - 1, clients);
                     ++player)
                    addPlayer(view, player);
                take(view);
            }
        }
    }

    /// The lines that the machine logs in that step, as the engine prints them. `sequence` counts its records.
    static std::string linesOf(const View& view, std::int64_t& sequence)
    {
        const int time = view.step * 1000 / stepsInSecond;
        std::string lines;
        const auto add = [&](const Thing& thing, const std::string& values) {
            fmt::format_to(std::back_inserter(lines),
                           "{}:{:02}:{:02}.{:03} SCRIPT       : @WK2 t={} seq={} m={} w={} {}\n", 19 + time / 3'600'000,
                           time / 60'000 % 60, time / 1000 % 60, time % 1000, time, ++sequence, nameOf(view.machine),
                           thing.name, values);
        };
        const auto vector = [](Vec3 at) { return fmt::format("<{:.3f}, {:.3f}, {:.3f}>", at.x, at.y, at.z); };
        for (const Thing& thing : view.things)
            add(thing, fmt::format("kind={} body.position={}{}", thing.kind, vector(thing.position),
                                   thing.health > 0 ? fmt::format(" health={}", thing.health) : ""));
        for (const Thing& thing : view.hurt) {
            add(thing, fmt::format("ev=hurt left={}", thing.health));
            add(thing, fmt::format("draw=sphere at={} radius=2 for=2000", vector(thing.position)));
        }
        for (const Thing& thing : view.gone)
            add(thing, "ev=stream.out");
        return lines;
    }

private:
    int lastStep() const { return seconds * stepsInSecond; }

    bool plays(int player, int step) const
    {
        return step >= (player - 1) * 5 % 16 * lastStep() / 64 &&
               step <= lastStep() - (player - 1) * 7 % 16 * lastStep() / 64;
    }

    static Vec3 placeOf(int player, int step)
    {
        const int squad = (player - 1) / squadSize;
        const int row = squad / 4;
        const double angle = step * 0.02 + player * 1.7;
        const double radius = 6 + 3 * std::sin(step * 0.013 + player);
        return {static_cast<float>(squad % 4 * 60 + radius * std::cos(angle)), 0,
                static_cast<float>(row * 60 + radius * std::sin(angle))};
    }

    void addPlayer(View& view, int player) const
    {
        constexpr int hurtEvery = 20;
        constexpr int throwsEvery = 120;
        constexpr int flight = 6;
        const int step = view.step;
        const bool sawLastStep = step > 0 && (view.machine == 0 || plays(view.machine, step - 1));
        const Thing soldier{static_cast<EntityId>(player), fmt::format("player{}", player), "soldier",
                            placeOf(player, step), 100 - (step + player) / hurtEvery % 50};
        if (plays(player, step))
            view.things.push_back(soldier);
        else if (sawLastStep && plays(player, step - 1))
            view.gone.push_back(soldier);
        if (plays(player, step) && (step + player) % hurtEvery == 0)
            view.hurt.push_back(soldier);

        const int age = (step + player * 7) % throwsEvery;
        if (age > flight || !plays(player, step - age))
            return;
        const auto id = static_cast<EntityId>((step - age + 1) * clients + player);
        const auto along = static_cast<float>(age);
        const Thing grenade{id, fmt::format("grenade{}", id), "grenade",
                            placeOf(player, step - age) + Vec3{along * 3, 1 + along * (flight - along), 0}, 0};
        if (age < flight)
            view.things.push_back(grenade);
        else if (sawLastStep)
            view.gone.push_back(grenade);
    }
};

} // namespace walkerscope::test
