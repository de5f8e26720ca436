#include "sim/scenario/Simulations.h"

#include "sim/walker/scenario/WalkerScenario.h"

namespace walkerscope::sim {

std::unique_ptr<Scenario> parseScenario(std::string_view bytes, const std::string& source,
                                        const std::vector<std::string>& overrides)
{
    return std::make_unique<WalkerScenario>(parseWalkerScenario(bytes, source, overrides));
}

std::span<const VerbInfo> verbs()
{
    return walkerVerbs();
}

std::vector<TuningInfo> tuningTable()
{
    std::vector<TuningInfo> table;
    for (TuningValue& usual : describe({})) {
        const TuningKey& key = tuningKeys()[table.size()];
        table.push_back({std::move(usual), key.least, key.most, key.meaning});
    }
    return table;
}

std::span<const char* const> playerKeys()
{
    return seatNames;
}

} // namespace walkerscope::sim
