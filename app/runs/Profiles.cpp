#include "app/runs/Profiles.h"

#include "protocol/model/Error.h"
#include "protocol/model/Text.h"
#include "recordings/import/Profile.h"
#include "recordings/store/Knowledge.h"
#include "sim/walker/Tuning.h"

#include <algorithm>
#include <fmt/format.h>

namespace walkerscope {

void checkProfile(const std::string& path)
{
    std::vector<std::string> known{allowedLagKey, driftMetresKey, driftDegreesKey};
    for (const sim::TuningKey& key : sim::tuningKeys())
        known.emplace_back(key.key);
    for (const TuningValue& value : logs::readProfile(path).tuning) {
        if (std::ranges::count(known, value.key) == 0)
            throw Error(fmt::format("{}: {}", path, unknownName("tuning key", value.key, known)));
    }
}

} // namespace walkerscope
