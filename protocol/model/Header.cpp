#include "protocol/model/Header.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>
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

void Header::completeFrom(const Header& other)
{
    const auto addMissing = [](auto& list, const auto& others, auto key) {
        for (const auto& item : others) {
            if (std::ranges::count(list, std::invoke(key, item), key) == 0)
                list.push_back(item);
        }
    };
    addMissing(replicated, other.replicated, std::identity());
    addMissing(expectations, other.expectations, &Expectation::name);
    // A value from a profile takes precedence over a default.
    std::erase_if(tuning, [&other](const TuningValue& own) {
        const TuningValue* others = other.tuningValue(own.key);
        return !own.given && others && others->given;
    });
    addMissing(tuning, other.tuning, &TuningValue::key);
    Declarations missing = other.declarations;
    missing.replaceWith(declarations);
    declarations.replaceWith(missing);
    addMissing(declarations.leftOut, other.declarations.leftOut, std::identity());
    if (modules.empty())
        modules = other.modules;
    if (terrain.heights.empty())
        terrain = other.terrain;
}

void Header::stampAsNewRun()
{
    using namespace std::chrono;
    std::random_device random;
    runId = fmt::format("{:08x}{:08x}", random(), random());
    startedAt = duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

} // namespace walkerscope
