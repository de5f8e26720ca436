// Scenario files, and the first ticks of those that are small.

#include "sim/walker/WalkerSimulation.h"
#include "sim/walker/scenario/ScenarioText.h"
#include "tests/fuzz/Fuzzer.h"

using namespace walkerscope;

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    return fuzz::tryInput(data, size, [](ByteView input) {
        sim::Scenario scenario = sim::parseScenario(input, "scenario");
        if (scenario.walkers.size() > 8)
            return;
        sim::Simulation simulation(std::move(scenario));
        while (simulation.tick() < 3 && !simulation.finished())
            simulation.step();
    });
}
