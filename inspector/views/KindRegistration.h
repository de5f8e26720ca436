#pragma once

#include "inspector/analysis/KindAnalysis.h"
#include "protocol/model/KindDescription.h"

namespace walkerscope::ui {

/// All that Walkerscope knows of one kind of entity.
struct KindRegistration {
    KindDescription description;
    analysis::KindAnalysis analysis;
};

/// For main(), before anything else. The first kind is the default: that of entities which name none.
inline void registerKind(KindRegistration kind)
{
    const std::string name = kind.description.name;
    KindDescriptions::add(name, std::move(kind.description));
    analysis::KindAnalyses::add(name, std::move(kind.analysis));
}

} // namespace walkerscope::ui
