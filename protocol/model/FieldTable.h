#pragma once

#include "protocol/model/ValueConversion.h"
#include "protocol/schema/Fields.h"

#include <deque>
#include <map>
#include <span>
#include <string_view>
#include <tuple>
#include <unordered_map>

namespace walkerscope {

/// The location of a schema field in its Cap'n Proto struct, and in a State.
struct FieldLayout {
    unsigned ordinal;
    unsigned offset; ///< In units of the field's width; for text, in pointers.
    unsigned bits;
    bool isSigned;
    unsigned textSlot;

    /// Returns the minimum and maximum value of an integer field.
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

/// Returns the fields of state.capnp, indexed by id.
std::span<const BuiltinField> builtinFields();
/// Returns the names of the schema fields that a server sends to its clients.
std::vector<std::string> replicatedSchemaFields();

/// Returns true if `name` is the field's name or the name of a group that contains it: "body" and "body.position" both
/// match "body.position.x".
inline bool namesField(std::string_view name, std::string_view field)
{
    return field.starts_with(name) && (field.size() == name.size() || field[name.size()] == '.');
}

/// The schema's fields, followed by the watches and event kinds of one run.
class FieldTable {
public:
    FieldTable();

    const FieldInfo& operator[](FieldId id) const { return m_fields[id]; }
    const std::deque<FieldInfo>& all() const { return m_fields; }
    FieldId size() const { return static_cast<FieldId>(m_fields.size()); }

    /// Returns the field or watch with this name, or null. For a watch with several types, returns its main field.
    const FieldInfo* find(std::string_view name) const;
    const FieldInfo* find(std::string_view name, FieldType type, FieldScope scope) const;

    /// Returns the field that represents a watch with several types: its numeric field, or else its boolean field.
    const FieldInfo& mainField(const FieldInfo& field) const;
    /// Returns the id of the field with this name, type and scope. Adds the field if it is new.
    FieldId intern(FieldInfo field);
    /// Changes the type of a watch that turns out to have other values too. No field with the same name and scope may
    /// already have that type.
    void changeType(FieldId id, FieldType type);

    /// Sets the unit and value names of a watch that the game has declared.
    void describe(FieldId id, std::string unit, std::vector<std::string> names);

    /// Returns the names of the fields and watches of one scope.
    std::vector<std::string> names(FieldScope scope) const;

private:
    std::deque<FieldInfo> m_fields;                      ///< A deque, so that references stay valid as it grows.
    std::unordered_multimap<std::size_t, FieldId> m_ids; ///< Keyed by the hash of the name.
};

} // namespace walkerscope
