#include "protocol/model/FieldTable.h"

#include <algorithm>

namespace walkerscope {

std::span<const BuiltinField> builtinFields()
{
    static const BuiltinField rows[] = {
#include "protocol/schema/FieldRows.inc"
    };
    return rows;
}

std::vector<std::string> replicatedSchemaFields()
{
    std::vector<std::string> names;
    for (const BuiltinField& field : builtinFields()) {
        if (field.info.replicated)
            names.push_back(field.info.name);
    }
    return names;
}

FieldTable::FieldTable()
{
    for (const BuiltinField& field : builtinFields())
        intern(field.info);
}

const FieldInfo* FieldTable::find(std::string_view name) const
{
    FieldId first = size();
    for (auto entry = m_ids.lower_bound(std::tuple(name, FieldType{}, FieldScope{}));
         entry != m_ids.end() && std::get<0>(entry->first) == name; ++entry) {
        if (std::get<FieldType>(entry->first) != FieldType::EventCount)
            first = std::min(first, entry->second);
    }
    return first == size() ? nullptr : &m_fields[first];
}

const FieldInfo* FieldTable::find(std::string_view name, FieldType type, FieldScope scope) const
{
    const auto found = m_ids.find(std::tuple(name, type, scope));
    return found == m_ids.end() ? nullptr : &m_fields[found->second];
}

FieldId FieldTable::intern(FieldInfo field)
{
    const auto [entry, added] = m_ids.try_emplace({field.name, field.type, field.scope}, size());
    if (added) {
        field.id = entry->second;
        m_fields.push_back(std::move(field));
    }
    return entry->second;
}

void FieldTable::describe(FieldId id, std::string unit, std::vector<std::string> names)
{
    m_fields[id].unit = std::move(unit);
    m_fields[id].enumerants = std::move(names);
}

void FieldTable::changeType(FieldId id, FieldType type)
{
    FieldInfo& field = m_fields[id];
    m_ids.erase({field.name, field.type, field.scope});
    field.type = type;
    m_ids.try_emplace({field.name, type, field.scope}, id);
}

std::vector<std::string> FieldTable::names(FieldScope scope) const
{
    std::vector<std::string> names;
    for (const FieldInfo& field : m_fields) {
        if (field.scope == scope && field.type != FieldType::EventCount)
            names.push_back(field.name);
    }
    return names;
}

} // namespace walkerscope
