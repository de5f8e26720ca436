// Ten seconds of a game with a bug: its client keeps the ammunition count in a byte.
//
//     tiny-game server 7451
//     tiny-game c1 7452
//     walkerscope attach 7451 7452

#include <walkerscope/GamePublisher.h>

#include <iostream>

int main(int argc, char** argv)
try {
    using namespace walkerscope;
    const std::string machine = argc > 1 ? argv[1] : "server";
    GamePublisher scope({.machine = machine, .address = argc > 2 ? argv[2] : defaultAddress, .replicated = {"ammo"}});
    for (Tick tick = 0; tick <= 600; ++tick) {
        const int ammo = tick < 120 ? 200 : 300;
        Watched& atlas = scope.walker(1, "atlas");
        atlas.set(fields::body::position, {0, 0, static_cast<float>(tick) / 10});
        atlas.watch("ammo", machine == "server" ? ammo : static_cast<std::uint8_t>(ammo));
        if (tick == 120)
            scope.event("gun.reloaded", 1, Values().add("rounds", 100));
        scope.publish(tick);
    }
    scope.end();
    std::cout << machine << " is on " << scope.address() << "; Enter stops it\n" << std::flush;
    std::cin.get();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
