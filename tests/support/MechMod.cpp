#include "tests/support/MechMod.h"

#include "protocol/base/Geometry.h"
#include "protocol/base/Transform.h"

#include <fmt/format.h>

namespace walkerscope::test {

namespace {

const char* const mechProfile = R"(name = "mech mod"
terrain = "island.asc"
allowed_lag = 0.5

[[kind]]
name = "zone"
shape = "cylinder"
size = [80, 6, 80]

[[kind]]
name = "missile"
shape = "arrow"
trail = 1
color = "orange"

[[field]]
name = "heat"
kind = "walker"
unit = "°C"
range = [0, 100]
replicated = true
tolerance = 0.5

[[field]]
name = "heat.state"
names = ["ok", "hot", "shutdown"]

[[field]]
name = "doors"
bits = [{ name = "left", count = 2 }, { name = "right", count = 2 }]

[[event]]
name = "missile.launched"
says = "Launched {missile} at {target}"

[[card]]
title = "Heat"
kind = "walker"
rows = ["heat", "heat.state", "venting", "doors"]
)";

std::string printed(Vec3 vector)
{
    return fmt::format("<{:.3f}, {:.3f}, {:.3f}>", vector.x, vector.y, vector.z);
}

Vec3 onIsland(float x, float z)
{
    return {x, islandHeight(x, z), z};
}

/// A missile leaves each second, from 1 s to 10 s, and flies for two.
void logMissiles(int time, Vec3 from, Vec3 to, const std::function<void(const std::string&)>& record)
{
    for (int number = 1; number <= 10; ++number) {
        const int age = time - 1000 * number;
        const float share = static_cast<float>(age) / 2000;
        const Vec3 place = lerp(from, to, share) + axisY * (40 * share * (1 - share));
        const Vec3 velocity = (to - from + axisY * (40 - 80 * share)) / 2;
        if (age == 0)
            record(
                fmt::format("w=atlas ev=missile.launched missile=m{} target=brute position={}", number, printed(from)));
        if (age >= 0 && age < 2000)
            record(fmt::format("w=m{} kind=missile parent=atlas body.position={} body.velocity={} fuel={:.2f}", number,
                               printed(place), printed(velocity), 1 - share));
        if (age == 2000) {
            record(fmt::format("w=m{} ev=stream.out", number));
            record(fmt::format("draw=sphere at={} radius=6 for=600 color=orange text=blast layer=damage", printed(to)));
        }
    }
}

QByteArray mechLog(const std::string& machine, int lag)
{
    std::string log;
    int sequence = 0;
    for (int time = 0; time <= 16'000; time += 50) {
        const auto record = [&](const std::string& rest) {
            log += fmt::format("@WK2 t={} seq={} m={} {}\n", time + lag, ++sequence, machine, rest);
        };
        const float seconds = static_cast<float>(time) / 1000;
        const Vec3 atlas = onIsland(5100 + seconds, 7470 + seconds);
        const Vec3 brute = onIsland(5140, 7560);
        const float heat = 20 + 8 * std::min(seconds, 8.0F) - (lag > 0 ? 0 : 9 * std::max(seconds - 8, 0.0F));
        record(
            fmt::format("w=atlas team=blue body.position={} body.yaw=25 heat={:.1f} heat.state={} venting={} doors={}",
                        printed(atlas), heat, heat > 60 ? 1 : 0, seconds > 8, seconds > 4 ? 6 : 0));
        record(fmt::format("w=brute team=red body.position={} body.yaw=200 heat=20.0", printed(brute)));
        record(fmt::format("w=atlas draw=arrow name=aim at={} to={} color=red layer=aiming", printed(atlas + axisY * 8),
                           printed(brute + Vec3{lag > 0 ? -12.0F : 0, 6, 0})));
        if (time == 0)
            record("w=alpha kind=zone body.position=" + printed(onIsland(5125, 7530)) + " held=nobody");
        logMissiles(time, atlas + axisY * 9, brute + axisY * 5, record);
    }
    return QByteArray::fromStdString(log);
}

} // namespace

float islandHeight(float x, float z)
{
    const float fromMiddle = std::hypot(x - 5120, z - 7520);
    return 150 + std::min(fromMiddle * fromMiddle / 2500, 30.0F) * (0.4F + std::sin(x / 60) * std::cos(z / 45));
}

void writeMechMod(const TestFolder& folder)
{
    constexpr int side = 161;
    std::string grid = fmt::format(
        "NCOLS {0}\r\nNROWS {0}\r\nXLLCENTER 4480\r\nYLLCENTER 6880\r\nCELLSIZE 8\r\nNODATA_VALUE -9999\r\n", side);
    for (int row = side - 1; row >= 0; --row) {
        for (int column = 0; column < side; ++column)
            grid += fmt::format("{:.2f}{}", islandHeight(4480 + 8.0F * column, 6880 + 8.0F * row),
                                column + 1 < side ? " " : "\r\n");
    }
    folder.write("island.asc", QByteArray::fromStdString(grid));
    folder.write("profile.toml", mechProfile);
    folder.write("server.log", mechLog("server", 0));
    folder.write("c1.log", mechLog("c1", 100));
}

} // namespace walkerscope::test
