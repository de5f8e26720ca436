#include "inspector/analysis/checks/Checks.h"

#include "inspector/analysis/KindAnalysis.h"

namespace walkerscope::analysis {

const std::vector<CheckInfo>& allChecks()
{
    using namespace checks;
    static const std::vector<CheckInfo> table = [] {
        std::vector<CheckInfo> all;
        for (const auto& [name, kind] : KindAnalyses::all())
            all.insert(all.end(), kind.checks.begin(), kind.checks.end());
        all.insert(all.end(), {desync(), nonFinite(), copyLingers(), copyDoubled(), ownerConflict(), bodyDrift(),
                               scriptError(), crash()});
        return all;
    }();
    return table;
}

} // namespace walkerscope::analysis
