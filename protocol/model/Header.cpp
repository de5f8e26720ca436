#include "protocol/model/Header.h"

#include <fmt/format.h>

#include <chrono>
#include <random>

namespace walkerscope {

const TuningValue* Header::tuningValue(std::string_view key) const
{
    const auto found = std::ranges::find(tuning, key, &TuningValue::key);
    return found == tuning.end() ? nullptr : &*found;
}

std::optional<float> Header::tuningNumber(std::string_view key) const
{
    const TuningValue* value = tuningValue(key);
    return value && value->numbers.size() == 1 ? std::optional(value->numbers[0]) : std::nullopt;
}

std::optional<Vec3> Header::tuningVector(std::string_view key) const
{
    const TuningValue* value = tuningValue(key);
    if (!value || value->numbers.size() != 3)
        return std::nullopt;
    return Vec3{value->numbers[0], value->numbers[1], value->numbers[2]};
}

void Header::stampAsNewRun()
{
    using namespace std::chrono;
    std::random_device random;
    runId = fmt::format("{:08x}{:08x}", random(), random());
    startedAt = duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

} // namespace walkerscope
