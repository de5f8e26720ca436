#pragma once

#include "protocol/model/Declarations.h"
#include "protocol/model/FieldTable.h"
#include "recordings/format/Index.h"
#include "recordings/format/Summary.h"

namespace walkerscope {

/// A reader's field table, and how a file's column numbers map into it. Fields are matched by name and type, so
/// a file from another build shows what this one does not know as watches.
///
/// A file has a column for each type that a watch took. Those of numbers are one field here, which is real if they
/// differ.
class ColumnMap {
public:
    struct Stored {
        std::uint32_t number = 0;
        FieldType type = FieldType::Integer;
    };

    explicit ColumnMap(const std::vector<FieldInfo>& stored);

    void add(const std::vector<ExtraColumn>& extras);
    const FieldTable& fields() const { return m_fields; }
    /// The columns that hold the field's values in the file.
    std::span<const Stored> stored(FieldId field) const;
    /// A summary of one of those, in the field's type.
    Summary converted(Summary summary, Stored column, FieldId field) const;

    /// A chunk's block in which every field has one column. The next two speak of such blocks. Throws Damaged.
    Bytes joined(Bytes block, int rows) const;
    /// Null for a number that stands for no field.
    const FieldInfo* field(std::uint32_t number) const
    {
        const std::optional<FieldId> id = number < m_fieldOfNumber.size() ? m_fieldOfNumber[number] : std::nullopt;
        return id ? &m_fields[*id] : nullptr;
    }
    std::optional<std::uint32_t> number(FieldId field) const;

    /// The field that a column of the file is, or is a part of.
    std::optional<FieldId> storedField(std::uint32_t number) const
    {
        return number < m_defined.size() ? m_defined[number] : std::nullopt;
    }

    /// Gives the watches, present and future, their units and the names of their values.
    void declare(const Declarations& declarations);
    /// Rises when a field changes its type.
    int revision() const { return m_revision; }

private:
    void define(std::uint32_t number, FieldInfo field);
    FieldId idFor(FieldInfo field);
    void describe(FieldId id);
    void setField(std::uint32_t number, std::optional<FieldId> field);

    FieldTable m_fields;
    std::vector<std::optional<FieldId>> m_defined; ///< By number, like the next.
    std::vector<std::optional<FieldId>> m_fieldOfNumber;
    std::vector<std::vector<Stored>> m_stored; ///< By field.
    std::vector<FieldId> m_joined;             ///< Those with several columns, rising.
    Declarations m_declared;
    int m_revision = 0;
};

} // namespace walkerscope
