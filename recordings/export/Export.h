#pragma once

#include "recordings/store/Progress.h"
#include "recordings/store/Recording.h"

namespace walkerscope {

struct ExportOptions {
    enum class Format { JsonLines, Csv };
    enum class Rows { Walkers, Events, Machines };

    Format format = Format::JsonLines;
    Rows rows = Rows::Walkers;
    std::vector<std::string> machines; ///< Empty for all, like the next two.
    std::vector<std::string> entities;
    std::vector<std::string> fields; ///< A group's name stands for its fields.
    TickRange ticks = allTicks;
};

/// Closes the sink. Throws Error, for an unknown name before anything is written.
void exportRows(const Recording& recording, const ExportOptions& options, Sink& sink, const Progress& progress = {});

/// The machines or entities that these names pick, all if there are none. Throws Error with the nearest name.
std::vector<MachineId> pickMachines(const Recording& recording, const std::vector<std::string>& names);
std::vector<EntityId> pickEntities(const Recording& recording, const std::vector<std::string>& names);

/// Floats keep a decimal point; NaN and the infinities are strings.
void appendJson(std::string& out, const Value& value);
/// One flat object, without a line break.
std::string eventJson(const Recording& recording, const Event& event);

} // namespace walkerscope
