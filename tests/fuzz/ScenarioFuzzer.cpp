// Scenario files, and the first ticks of those that are small.

#include "sim/scenario/ScenarioText.h"
#include "sim/walker/WalkerSimulation.h"
#include "tests/fuzz/Fuzzer.h"

using namespace walkerscope;

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    return fuzz::tryInput(data, size, [](ByteView input) {
        sim::WalkerScenario scenario = sim::parseWalkerScenario(input, "scenario");
        if (scenario.walkers.size() > 8)
            return;
        sim::WalkerSimulation simulation(std::move(scenario));
        while (simulation.tick() < 3 && !simulation.finished())
            simulation.step();
    });
}
