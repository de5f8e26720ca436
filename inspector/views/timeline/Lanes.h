#pragma once

#include "inspector/model/CardRows.h"
#include "inspector/model/Session.h"
#include "inspector/views/KindViews.h"

namespace walkerscope::ui {

/// One number in a plot.
struct PlottedNumber {
    std::string text;
    EntityId entity = noEntity;
    const FieldInfo* field = nullptr; ///< Null for any other expression.
    std::string unit;
    QString name;
};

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
    /// Of a Plot lane of numbers: those that share its axis, which are the view's plots from `plot` on.
    std::vector<PlottedNumber> numbers{};
    QString mistake{};     ///< Why a Plot lane shows nothing.
    bool unfolded = false; ///< Of a row with a key, which stands for many machines: their own rows follow.

    /// A plot, as opposed to one machine's row of it.
    bool isWholePlot() const { return kind == Plot && !ofOneMachine; }
    bool isCurves() const { return !numbers.empty(); }
    int plotCount() const { return std::max(1, static_cast<int>(numbers.size())); }
};

/// Of one of the selected entity's lanes.
QString keyOfSelected(const std::string& instrument);
/// Opens the selected entity's lane for that instrument into its machines, and shuts those for the others.
void openOnly(const std::string& instrument, std::set<QString>& toggled);

/// The marks, the selected entity, the plots, the other entities, then the kinds that share a lane. `toggled` has the
/// keys of the lanes that the user has opened or shut.
std::vector<Lane> layOutLanes(const Session& session, const std::set<QString>& toggled);

} // namespace walkerscope::ui
