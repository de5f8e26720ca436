#pragma once

#include "inspector/model/CardRows.h"
#include "inspector/views/cards/InstrumentData.h"

namespace walkerscope::ui {

/// Reads one row of a game's own instrument, whether it is a field or an expression.
struct RowReading {
    const InstrumentData& data;
    CardRow row;

    /// Returns the machine's value at the playhead.
    std::optional<Value> valueOn(MachineId machine) const;
    /// Formats the machine's value at the playhead.
    QString textOn(MachineId machine) const;
    /// Formats the machine's value at any tick.
    QString textAt(MachineId machine, Tick tick) const;
    /// Returns the server's value if it differs from the selected machine's.
    std::optional<Value> differingServerValue() const;
    /// Returns whether the machine's value is wrong, and not merely on its way.
    bool isDesynced(MachineId machine) const;
    /// Returns the type of the values in stretchesOn().
    FieldType type() const { return row.field ? row.field->type : FieldType::Real; }
    std::vector<Stretch> stretchesOn(MachineId machine, TickRange ticks, Tick resolution) const;
};

} // namespace walkerscope::ui
