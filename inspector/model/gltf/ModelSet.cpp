#include "inspector/model/gltf/ModelSet.h"

#include "inspector/model/gltf/GlbWriter.h"
#include "inspector/model/gltf/GltfReader.h"
#include "inspector/model/gltf/ModelLimits.h"
#include "protocol/base/Text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace walkerscope::ui {
namespace {

/// Maps each kind to the name of the member with its model.
constexpr const char* modelListMember = "models.json";
constexpr std::string_view modelMemberPrefix = "model-";

std::map<std::string, std::string> bundledKinds(const ModelMembers& bundled, std::vector<std::string>& problems)
try {
    constexpr std::size_t longestList = 32 << 10;
    const auto list = bundled.find(modelListMember);
    if (list == bundled.end())
        return {};
    return nlohmann::json::parse(list->second.substr(0, longestList)).get<std::map<std::string, std::string>>();
} catch (const nlohmann::json::exception&) {
    problems.push_back(
        fmt::format("The bundle's {} is damaged, so its kinds have their plain shapes.", modelListMember));
    return {};
}

} // namespace

ModelSet ModelSet::read(const std::vector<ModelReference>& references, const ModelMembers& bundled,
                        const Progress& progress)
{
    ModelSet set;
    std::size_t count = 0;
    const auto attempt = [&](const std::string& kind, const std::string& name, const auto& readModel) {
        try {
            if (++count <= modelLimits::models)
                set.byKind[kind] = std::make_shared<const MeshModel>(readModel());
        } catch (const Cancelled&) {
            throw;
        } catch (const std::exception& error) {
            set.problems.push_back(fmt::format("The model {} is not used: {}. The kind {} has its plain shape.",
                                               inQuotes(name), error.what(), inQuotes(kind)));
        }
    };
    for (const ModelReference& reference : references)
        attempt(reference.kind, reference.file.filename().string(), [&] { return readGltf(reference, progress); });
    for (const auto& entry : bundledKinds(bundled, set.problems)) {
        if (std::ranges::count(references, entry.first, &ModelReference::kind) > 0)
            continue;
        attempt(entry.first, entry.second, [&] {
            const auto member = bundled.find(entry.second);
            if (member == bundled.end())
                throw Error("it is missing from the bundle");
            return parseGltf(member->second, progress);
        });
    }
    if (count > modelLimits::models)
        set.problems.push_back(fmt::format("Only the first {} of {} models are used.", modelLimits::models, count));
    return set;
}

ModelMembers ModelSet::toMembers() const
{
    ModelMembers members;
    nlohmann::json list;
    for (const auto& [kind, model] : byKind) {
        const std::string name = fmt::format("{}{}.glb", modelMemberPrefix, members.size() + 1);
        list[kind] = name;
        members[name] = glbOf(*model);
        if (members[name].size() > modelLimits::bytes)
            throw Error(fmt::format("the model of {} is over the limit of {} MiB as a single file", inQuotes(kind),
                                    modelLimits::bytes >> 20));
    }
    if (!members.empty())
        members[modelListMember] = list.dump(2) + '\n';
    return members;
}

ModelMembers modelMembersOf(const std::map<std::string, std::string>& members)
{
    ModelMembers models;
    for (const auto& member : members) {
        if (member.first == modelListMember || member.first.starts_with(modelMemberPrefix))
            models.insert(member);
    }
    return models;
}

} // namespace walkerscope::ui
