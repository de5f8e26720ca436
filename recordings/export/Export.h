#pragma once

#include "recordings/store/Progress.h"
#include "recordings/store/Queries.h"

#include <nlohmann/json_fwd.hpp>

namespace walkerscope {

/// A column that is worked out, and not stored.
struct ComputedColumn {
    std::string name;
    std::function<std::optional<Value>(MachineId, EntityId, Tick)> valueAt;
};

struct ExportOptions {
    enum class Format { JsonLines, Csv };
    enum class Rows { Entities, Events, Machines, Shapes };

    Format format = Format::JsonLines;
    Rows rows = Rows::Entities;
    std::vector<std::string> machines; ///< Empty for all, like the next two.
    std::vector<std::string> entities;
    std::vector<std::string> fields; ///< A group's name stands for its fields.
    TickRange ticks = allTicks;
    std::vector<std::string> kinds;         ///< Of entities; empty for all.
    std::vector<ComputedColumn> computed{}; ///< After the fields.
};

/// Closes the sink. Throws Error, for an unknown name before anything is written.
void exportRows(const Recording& recording, const ExportOptions& options, Sink& sink, const Progress& progress = {});

/// As a cell that a spreadsheet takes for what it is.
void appendCsv(std::string& out, const Value& value);

/// Floats keep a decimal point; NaN and the infinities are strings.
nlohmann::ordered_json valueJson(const Value& value);
/// One flat object, without a line break.
std::string eventJson(const Recording& recording, const Event& event);

} // namespace walkerscope
