#include "recordings/format/writing/ColumnNumbers.h"

#include "protocol/base/ShortText.h"
#include "protocol/model/Limits.h"

#include <set>
#include <tuple>

namespace walkerscope {
namespace {

/// Calls `visit(name, type, scope)` in the order of FrameColumns.
template <typename Visit>
void forEachExtraField(const Frame& frame, Visit visit)
{
    for (const auto& [name, value] : frame.state.watches())
        visit(name, typeOf(value), FieldScope::Machine);
    for (const Entity& entity : frame.entities) {
        for (const auto& [name, value] : entity.state.watches())
            visit(name, typeOf(value), FieldScope::Entity);
    }
    for (const Event& event : frame.events)
        visit(event.kind, FieldType::EventCount, event.entity == noEntity ? FieldScope::Machine : FieldScope::Entity);
}

} // namespace

FrameColumns ColumnNumbers::of(const Frame& frame)
{
    if (!findAll(frame)) {
        addMissing(frame);
        findAll(frame);
    }
    return m_numbers;
}

bool ColumnNumbers::findAll(const Frame& frame)
{
    m_numbers.clear();
    bool hasAll = true;
    FieldId before = 0;
    forEachExtraField(frame, [&](const std::string& name, FieldType type, FieldScope scope) {
        const auto isIt = [&](const FieldInfo* field) {
            return field && field->type == type && field->scope == scope && sameText(field->name, name);
        };
        auto& [latest, earlier] = m_followers[before];
        if (!isIt(latest)) {
            std::swap(latest, earlier);
            if (!isIt(latest))
                latest = m_fields.find(name, type, scope);
        }
        hasAll = hasAll && latest;
        before = latest ? latest->id : 0;
        m_numbers.push_back(before);
    });
    return hasAll;
}

void ColumnNumbers::addMissing(const Frame& frame)
{
    // Collect the fields first, so that a rejected frame adds none.
    std::vector<FieldInfo> added;
    std::set<std::tuple<std::string_view, FieldType, FieldScope>> seen;
    forEachExtraField(frame, [&](const std::string& name, FieldType type, FieldScope scope) {
        if (m_fields.find(name, type, scope) || !seen.emplace(name, type, scope).second)
            return;
        checkLength(m_fields.size() + seen.size(), limits::listLength, "fields, watches and kinds of event");
        added.push_back({.name = name, .type = type, .scope = scope});
    });
    for (FieldInfo& field : added)
        m_fields.intern(std::move(field));
    m_followers.resize(m_fields.size());
}

} // namespace walkerscope
