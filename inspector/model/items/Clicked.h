#pragma once

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// What a row or a point of a view stands for. Its context menu is built from this.
struct Clicked {
    std::optional<analysis::Finding> finding{};
    std::optional<LintFinding> lint{};
    std::optional<Event> event{};
    std::optional<Tick> bookmark{};
    std::optional<FieldId> field{}; ///< A field of `entity`, or of the machine itself.
    std::optional<Tick> tick{};
    EntityId entity = noEntity;
    MachineId machine = -1;
};

} // namespace walkerscope::ui
