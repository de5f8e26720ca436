#include "recordings/import/Profile.h"

#include "protocol/codec/toml/ExpectationReader.h"
#include "protocol/model/Producer.h"
#include "protocol/model/Text.h"
#include "protocol/walker/toml/ModuleReader.h"
#include "recordings/import/LogRecord.h"
#include "recordings/store/Knowledge.h"

namespace walkerscope::logs {
namespace {

constexpr std::size_t largestProfile = std::size_t{4} << 20;
constexpr float longestAllowedLag = 600;

void addTuning(Header& header, const TomlTable& table, const std::string& prefix)
{
    constexpr float most = 1e9F;
    for (const auto& [name, node] : table.toml()) {
        const TomlValue value(node, prefix + std::string(name.str()));
        if (node.is_table()) {
            addTuning(header, {value, "[tuning]"}, value.key() + '.');
        } else if (value.key() == allowedLagKey) {
            header.tuning[0] = {value.key(), {value.single(0, longestAllowedLag)}, "s", true};
        } else if (node.is_array()) {
            const Vec3 vector = value.vector(-most, most);
            header.tuning.push_back({value.key(), {vector.x, vector.y, vector.z}, "", true});
        } else {
            header.tuning.push_back({value.key(), {value.single(-most, most)}, "", true});
        }
    }
}

} // namespace

Header parseProfile(std::string_view text, const std::string& name)
{
    const toml::table root = parseToml(decodeTextFile(text), name);
    const TomlTable profile({root, ""}, "profile");
    profile.allowOnly({"name", "replicated", "allowed_lag", "drift_m", "drift_deg", "tuning", "module", "expect"});
    Header header{.tickRate = logTickRate, .title = "game logs", .producer = logsProducerName};
    if (const auto title = profile.find("name"))
        header.title = title->name(Dialect::Profile);
    header.tuning = {{allowedLagKey, {static_cast<float>(defaultAllowedLag)}, "s", false}};
    if (const auto lag = profile.find("allowed_lag"))
        header.tuning[0] = {allowedLagKey, {lag->single(0, longestAllowedLag)}, "s", true};
    if (const auto metres = profile.find("drift_m"))
        header.tuning.push_back({driftMetresKey, {metres->single(0, 100'000)}, "m", true});
    if (const auto degrees = profile.find("drift_deg"))
        header.tuning.push_back({driftDegreesKey, {degrees->single(0, 180)}, "deg", true});
    if (const auto tuning = profile.find("tuning"))
        addTuning(header, {*tuning, "[tuning]"}, "");
    std::ranges::copy(replicatedSchemaFields(), std::back_inserter(header.replicated));
    if (const auto watches = profile.find("replicated")) {
        for (const TomlValue& watch : watches->list()) {
            if (std::ranges::count(header.replicated, watch.name(Dialect::Profile)) == 0)
                header.replicated.push_back(watch.text());
        }
    }
    header.modules = readModules(profile, Dialect::Profile);
    header.expectations = readExpectations(profile, logTickRate, Dialect::Profile);
    return header;
}

Header readProfile(const std::string& path)
{
    return parseProfile(path.empty() ? "" : readFile(path, largestProfile), path);
}

} // namespace walkerscope::logs
