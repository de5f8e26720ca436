#pragma once

#include "recordings/store/Progress.h"
#include "recordings/store/Queries.h"

#include <nlohmann/json_fwd.hpp>

namespace walkerscope {

/// A column that is computed, and not stored.
struct ComputedColumn {
    std::string name;
    std::function<std::optional<Value>(MachineId, EntityId, Tick)> valueAt;
};

struct ExportOptions {
    enum class Format { JsonLines, Csv };
    enum class Rows { Entities, Events, Machines, Shapes };

    Format format = Format::JsonLines;
    Rows rows = Rows::Entities;
    std::vector<std::string> machines; ///< The machines to export; empty for all.
    /// The entities to export; empty for all.
    std::vector<std::string> entities;
    std::vector<std::string> fields; ///< The fields to export; empty for all. A group's name selects all its fields.
    TickRange ticks = allTicks;
    std::vector<std::string> kinds;         ///< The kinds of entity to export; empty for all.
    std::vector<ComputedColumn> computed{}; ///< These columns come after the fields.
};

/// Writes the rows and closes the sink. Throws Error; for an unknown name, it does so before anything is written.
void exportRows(const Recording& recording, const ExportOptions& options, Sink& sink, const Progress& progress = {});

/// Appends the value as a CSV cell that a spreadsheet reads with the right type.
void appendCsv(std::string& out, const Value& value);

/// Converts a value to JSON. Floats keep a decimal point; NaN and the infinities are strings.
nlohmann::ordered_json valueJson(const Value& value);
/// Formats an event as one flat JSON object, without a line break.
std::string eventJson(const Recording& recording, const Event& event);

} // namespace walkerscope
