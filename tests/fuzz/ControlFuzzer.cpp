// What a subscriber sends, and what the simulation makes of it.

#include "sim/scenario/ScenarioText.h"
#include "sim/walker/WalkerSimulation.h"
#include "tests/fuzz/Fuzzer.h"

using namespace walkerscope;

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    return fuzz::tryInput(data, size, [](ByteView input) {
        static const sim::WalkerScenario scenario = sim::parseWalkerScenario(R"(duration = 1
client = [{name = "c1"}]
walker = [{name = "atlas", loadout = [3, 1, 2, 4, 1], driver = "c1"}, {name = "brute", position = [20, 0, 0]}])",
                                                                             "scenario");
        const Request request = decodeRequest(input);
        const auto* control = std::get_if<Control>(&request);
        if (control && control->command == Control::Command::Restart) {
            sim::parseWalkerScenario(control->scenario.empty() ? scenario.text : control->scenario, "scenario",
                                     control->overrides);
        } else if (control && control->command == Control::Command::Action) {
            sim::parseLiveAction(control->action, 1, scenario); // Most inputs end here, before a world is built.
            sim::WalkerSimulation simulation(scenario);
            simulation.inject(control->action);
            for (int tick = 0; tick < 4; ++tick)
                simulation.step();
        }
    });
}
