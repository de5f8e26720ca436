#include "app/runs/Profiles.h"

#include "protocol/model/Error.h"
#include "protocol/model/Text.h"
#include "recordings/import/Profile.h"
#include "recordings/store/Knowledge.h"
#include "sim/scenario/Simulations.h"

#include <fmt/format.h>

#include <algorithm>

namespace walkerscope {

void checkProfile(const std::string& path)
{
    std::vector<std::string> known{allowedLagKey, driftMetresKey, driftDegreesKey};
    for (const sim::TuningInfo& info : sim::tuningTable())
        known.push_back(info.usual.key);
    for (const TuningValue& value : logs::readProfile(path).tuning) {
        if (std::ranges::count(known, value.key) == 0)
            throw Error(fmt::format("{}: {}", path, unknownName("tuning key", value.key, known)));
    }
}

} // namespace walkerscope
