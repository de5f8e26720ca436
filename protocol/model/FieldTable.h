#pragma once

#include "protocol/model/Field.h"
#include "protocol/schema/Fields.h"

#include <deque>
#include <map>
#include <span>
#include <string_view>
#include <tuple>
#include <unordered_map>

namespace walkerscope {

/// Where a field of the schema lies in its Cap'n Proto struct, and in a State.
struct FieldLayout {
    unsigned ordinal;
    unsigned offset; ///< In units of its own width; for text, in pointers.
    unsigned bits;
    bool isSigned;
    unsigned textSlot;

    /// The least and the greatest value of an integer field.
    constexpr std::pair<std::int64_t, std::int64_t> range() const
    {
        const unsigned valueBits = bits - (isSigned ? 1 : 0);
        const std::int64_t most = valueBits >= 63 ? INT64_MAX : (std::int64_t{1} << valueBits) - 1;
        return {isSigned ? -most - 1 : 0, most};
    }
};

struct BuiltinField {
    FieldInfo info;
    FieldLayout layout;
};

/// The fields of state.capnp, by id.
std::span<const BuiltinField> builtinFields();
/// The names of those that a server sends to its clients.
std::vector<std::string> replicatedSchemaFields();

/// Whether the name is the field's own, or that of a group that it is in: "body" and "body.position" both name
/// "body.position.x".
inline bool namesField(std::string_view name, std::string_view field)
{
    return field.starts_with(name) && (field.size() == name.size() || field[name.size()] == '.');
}

/// The schema's fields, followed by the watches and event kinds that one run has brought.
class FieldTable {
public:
    FieldTable();

    const FieldInfo& operator[](FieldId id) const { return m_fields[id]; }
    const std::deque<FieldInfo>& all() const { return m_fields; }
    FieldId size() const { return static_cast<FieldId>(m_fields.size()); }

    /// A field or watch; null if there is none of that name. For a watch of several types, its main field.
    const FieldInfo* find(std::string_view name) const;
    const FieldInfo* find(std::string_view name, FieldType type, FieldScope scope) const;
    /// The same, and quicker where it follows `before`, as the watches of a frame mostly do. That may be null.
    const FieldInfo* findAfter(const FieldInfo* before, std::string_view name, FieldType type, FieldScope scope) const;

    /// The field that stands for a watch of several types: that of its numbers, or else that of its flags.
    const FieldInfo& mainField(const FieldInfo& field) const;
    /// The id of the field with this name, type and scope, which is added if it is new.
    FieldId intern(FieldInfo field);
    /// For a watch that turns out to take other values too. No field of its name and scope may have that type.
    void changeType(FieldId id, FieldType type);

    /// For a watch that its game has declared.
    void describe(FieldId id, std::string unit, std::vector<std::string> names);

    /// Names of the fields and watches of one scope.
    std::vector<std::string> names(FieldScope scope) const;

private:
    std::deque<FieldInfo> m_fields;                      ///< A deque, so that references outlive its growth.
    std::unordered_multimap<std::size_t, FieldId> m_ids; ///< By the hash of the name.
};

} // namespace walkerscope
