#pragma once

#include "inspector/analysis/checks/KindAnalysis.h"
#include "inspector/model/KindModel.h"
#include "inspector/views/KindViews.h"
#include "protocol/model/KindDescription.h"

namespace walkerscope::ui {

/// All that Walkerscope knows of one kind of entity.
struct KindRegistration {
    KindDescription description;
    analysis::KindAnalysis analysis;
    KindModel model;
    std::vector<Layer> layers;
    KindViews views;
};

/// Registers a kind. Call it from main(), before anything else.
inline void registerKind(KindRegistration kind)
{
    const std::string name = kind.description.name;
    KindDescriptions::add(name, std::move(kind.description));
    analysis::KindAnalyses::add(name, std::move(kind.analysis));
    KindModels::add(name, std::move(kind.model));
    KindLayers::add(name, std::move(kind.layers));
    KindViewTable::add(name, std::move(kind.views));
}

} // namespace walkerscope::ui
