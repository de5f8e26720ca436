#include "app/reports/StoredVerdict.h"

#include "app/reports/VerdictText.h"
#include "protocol/Error.h"

#include <fmt/format.h>

namespace walkerscope {

Extent Extent::of(const Recording& recording)
{
    return {recording.ticks(), recording.complete() && recording.ticks().first == 0};
}

std::string StoredVerdict::text() const
{
    Json json = toJson(verdict);
    json["recording"] = {{"firstTick", judged.ticks.first}, {"lastTick", judged.ticks.last}, {"whole", judged.whole}};
    return jsonText(json);
}

std::optional<StoredVerdict> StoredVerdict::in(const Bundle& bundle)
try {
    const Bytes* text = bundle.member(members::findings);
    if (!text)
        return std::nullopt;
    StoredVerdict stored{verdictFromJson(*text, members::findings)};
    const Json json = parseShallowJson(*text);
    const Json& extent = json.at("recording");
    stored.judged = {{allTicks.clamp(extent.at("firstTick")), allTicks.clamp(extent.at("lastTick"))},
                     extent.at("whole")};
    return stored;
} catch (const Json::exception& error) {
    throw Error(fmt::format("{} does not say how far its recording went: {}", members::findings, error.what()));
}

} // namespace walkerscope
