#pragma once

#include "inspector/analysis/checks/Fault.h"

namespace walkerscope {

/// One field of a report's table, at one tick.
struct ValueRow {
    /// How a value stands out. The page uses the names as CSS classes.
    enum Mark { Plain, Unknown, Other, Wrong };
    static constexpr std::array markNames{"", "unknown", "other", "wrong"};

    std::string field;
    std::string unit;
    std::vector<std::string> values; ///< One for each machine, with the server first; empty for unknown.
    std::vector<Mark> marks; ///< `Other` differs from the first known value, and `Wrong` is the finding's fault.
    bool featured = false;   ///< A finding or the report's author named it.

    /// Returns whether two machines have different known values.
    bool differs() const;
    /// Returns a machine's value as a report shows it.
    std::string_view textOf(std::size_t machine) const;
};

/// Each machine's values for one entity, as text. It has a row for every field that is known at some tick.
class ValueTable {
public:
    /// The recording must outlive the table. `finding` may be null.
    ValueTable(const Recording& recording, const std::string& entity, const std::vector<std::string>& featured,
               const analysis::Finding* finding);

    /// Returns the rows, with the featured ones first. They are in the same order at every tick.
    const std::vector<ValueRow>& at(Tick tick);

private:
    void readMachine(std::size_t column, MachineId machine, Tick tick);

    const Recording& m_recording;
    EntityId m_entity = noEntity;
    std::optional<analysis::Fault> m_fault;
    std::vector<ValueRow> m_rows;
    std::vector<FieldId> m_fields; ///< By row.
    /// By row and machine: the values behind the rows' texts, so that only changes are formatted.
    std::vector<std::vector<std::optional<Value>>> m_formatted;
};

} // namespace walkerscope
