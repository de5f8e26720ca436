#include "inspector/model/items/StateFields.h"

#include "inspector/model/KindModel.h"
#include "inspector/model/ListedFields.h"
#include "protocol/model/KindDescription.h"
#include "protocol/model/RunTraits.h"
#include "recordings/store/Queries.h"

namespace walkerscope::ui {
namespace {

/// The parts of the list, from the top.
enum class StatePart { ScriptMembers, Watches, BuiltIn, Bookkeeping };

/// Returns a built-in field's sort rank: the kinds' own groups come first, then the rest.
int rankOfGroup(const FieldInfo& field)
{
    int rank = 0;
    for (const auto& [name, kind] : KindDescriptions::all()) {
        for (const std::string& group : kind.fieldGroups) {
            if (namesField(group, field.name))
                return rank;
            ++rank;
        }
    }
    return rank;
}

bool isUnusedCounter(const Recording& recording, EntityId entity, const FieldInfo& field)
{
    const auto& groups = KindModels::of(recording.kindOf(entity)).bookkeepingIfZero;
    const auto isInGroup = [&field](const std::string& group) { return namesField(group, field.name); };
    if (recording.machines().empty() || std::ranges::none_of(groups, isInGroup))
        return false;
    const auto mayBeUsed = [](const Summary& summary) {
        return summary.has(Summary::hasValues) && (summary.min != 0 || summary.max != 0);
    };
    return !findTick(recording, {recording.server().value_or(0), entity, field.id}, recording.ticks(),
                     Direction::Forward, mayBeUsed, [](Bits bits) { return bits != 0; });
}

StatePart statePartOf(const Recording& recording, EntityId entity, const FieldInfo& field)
{
    if (std::ranges::count(logKeys::all, field.name) > 0 || isUnusedCounter(recording, entity, field))
        return StatePart::Bookkeeping;
    if (field.id < builtinFieldCount)
        return StatePart::BuiltIn;
    const bool isMember = traitsOf(recording.header()).hasSource && field.name.find('.') != std::string::npos &&
                          qs(field.name).front().isUpper();
    return isMember ? StatePart::ScriptMembers : StatePart::Watches;
}

} // namespace

std::vector<bool> knownFieldsOf(const Recording& recording, EntityId entity)
{
    std::vector<bool> known = recording.fieldsOf(noEntity);
    const std::vector<bool> ofEntity = recording.fieldsOf(entity);
    known.resize(ofEntity.size());
    std::transform(known.begin(), known.end(), ofEntity.begin(), known.begin(), std::logical_or());
    return known;
}

std::vector<StateField> stateFieldsOf(const Session& session, EntityId entity)
{
    const Recording& recording = session.recording();
    const std::vector<bool> known = knownFieldsOf(recording, entity);
    std::multimap<std::tuple<StatePart, int, QString>, StateField> sorted;
    for (const FieldInfo& field : recording.fields().all()) {
        if (field.id >= known.size() || !known[field.id] || !isListed(field) ||
            recording.fieldFor(ownerOfField(field, entity), field).id != field.id)
            continue;
        const QString name = qs(field.name);
        const QString group = name.section('.', 0, 0);
        const QString rest = name.section('.', 1);
        switch (const StatePart part = statePartOf(recording, entity, field)) {
        // A member's class would fill the column, so only the heading names it.
        case StatePart::ScriptMembers: sorted.insert({{part, 0, group}, {&field, group, rest, rest}}); break;
        case StatePart::Watches: sorted.insert({{part, 0, {}}, {&field, "watches", name, name}}); break;
        case StatePart::BuiltIn: sorted.insert({{part, rankOfGroup(field), {}}, {&field, group, rest, name}}); break;
        case StatePart::Bookkeeping: sorted.insert({{part, 0, {}}, {&field, "bookkeeping", name, name}}); break;
        }
    }
    std::vector<StateField> fields;
    fields.reserve(sorted.size());
    for (auto& [order, field] : sorted)
        fields.push_back(std::move(field));
    return fields;
}

} // namespace walkerscope::ui
