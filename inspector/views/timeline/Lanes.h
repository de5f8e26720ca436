#pragma once

#include "inspector/model/CardRows.h"
#include "inspector/model/Session.h"
#include "inspector/views/KindViews.h"

namespace walkerscope::ui {

/// One number in a plot.
struct PlottedNumber {
    std::string text;
    EntityId entity = noEntity;
    const FieldInfo* field = nullptr; ///< Null if `text` is an expression and not a plain field.
    std::string unit;
    QString name;
};

/// One row of the timeline.
struct Lane {
    enum Kind { Findings, Matches, Links, Entity, System, Plot, Declared, Crowd };

    Kind kind = Findings;
    EntityId entity = noEntity;
    MachineId machine = -1;
    const FieldInfo* field = nullptr; ///< The field that the readout shows.
    QString name;
    int indent = 0;
    bool ofOneMachine = false; ///< Whether this is one machine's row of an open lane.
    QString key;               ///< Identifies the lane when it is opened or closed; empty if it cannot be opened.
    bool open = false;
    int plot = -1; ///< The index in ViewState::plots.
    int top = 0;   ///< Counted from the first lane that scrolls, so the Findings lane's is negative.
    int height = 22;
    const Instrument* instrument = nullptr; ///< The instrument of a System lane.
    std::optional<CardRow> row{};           ///< The row of a game's card that a Declared lane shows.
    std::string crowdKind{};                ///< The kind whose entities all share a Crowd lane.
    /// The numbers that share the axis of a numeric Plot lane. They are the view's plots from index `plot` on.
    std::vector<PlottedNumber> numbers{};
    QString mistake{};     ///< Why a Plot lane shows nothing.
    bool unfolded = false; ///< For a row that represents many machines: whether their own rows follow it.
    bool isFaulty = false; ///< Whether this is the row of the focused finding's machine and entity.

    /// Whether this is a whole plot, and not one machine's row of it.
    bool isWholePlot() const { return kind == Plot && !ofOneMachine; }
    bool isCurves() const { return !numbers.empty(); }
    int plotCount() const { return std::max(1, static_cast<int>(numbers.size())); }
};

/// Sets each lane's top from the heights of those before it.
void stackLanes(std::vector<Lane>& lanes);
/// Keeps only the plots, and shares `height` among them.
void keepOnlyPlots(std::vector<Lane>& lanes, int height);

/// Returns the key of the selected entity's lane for that instrument.
QString keyOfSelected(const std::string& instrument);
/// Closes the selected entity's lanes for all instruments.
void closeInstrumentLanes(std::set<QString>& toggled);
/// Opens the selected entity's lane for that instrument, and closes its lanes for the other instruments.
void openOnly(const std::string& instrument, std::set<QString>& toggled);

/// Returns the lanes in order: the marks, the selected entity, the plots, the other entities, then the kinds that share
/// a lane. `toggled` has the keys of the lanes that the user has opened or closed.
std::vector<Lane> layOutLanes(const Session& session, const std::set<QString>& toggled);

} // namespace walkerscope::ui
