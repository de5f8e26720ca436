#pragma once

#include "inspector/model/CardRows.h"
#include "inspector/model/Session.h"
#include "inspector/views/KindViews.h"

namespace walkerscope::ui {

/// One row of the timeline.
struct Lane {
    enum Kind { Findings, Matches, Links, Entity, System, Plot, Declared, Crowd };

    Kind kind = Findings;
    EntityId entity = noEntity;
    MachineId machine = -1;
    const FieldInfo* field = nullptr; ///< What the readout shows.
    QString name;
    int indent = 0;
    bool ofOneMachine = false; ///< A row of an opened lane.
    QString key;               ///< By which it is opened and shut; empty if it cannot be.
    bool open = false;
    int plot = -1; ///< Its place among the view's plots.
    int top = 0;
    int height = 22;
    const Instrument* instrument = nullptr; ///< Of a System lane.
    std::optional<CardRow> row{};           ///< Of a Declared lane: that of a game's own card.
    std::string crowdKind{};                ///< Of a Crowd lane, which all entities of that kind share.

    bool isCurves() const
    {
        return kind == Plot && field && field->type != FieldType::Enum && field->type != FieldType::Bool &&
               field->type != FieldType::Text;
    }
};

/// Of one of the selected entity's lanes.
QString keyOfSelected(const std::string& instrument);
/// Opens the selected entity's lane for that instrument into its machines, and shuts those for the others.
void openOnly(const std::string& instrument, std::set<QString>& toggled);

/// The marks, the selected entity, the plots, the other entities, then the kinds that share a lane. `toggled` has the
/// keys of the lanes that the user has opened or shut.
std::vector<Lane> layOutLanes(const Session& session, const std::set<QString>& toggled);

} // namespace walkerscope::ui
