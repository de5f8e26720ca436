#pragma once

#include "inspector/model/Playback.h"
#include "inspector/model/Session.h"
#include "protocol/model/KindTable.h"

namespace walkerscope::ui {

class InstrumentDrawing;
class LanePainter;
struct Lane;

/// One system of a kind: its drawing, which is shown over the viewport or as a panel, and its lane in the timeline.
struct Instrument {
    std::string name; ///< The key in view.json and the settings. Unique across all kinds.
    std::function<std::unique_ptr<InstrumentDrawing>(const Session&)> makeDrawing;
    QString laneName;
    std::string laneField; ///< The field that the lane's readout shows.
    std::function<void(LanePainter&, const Lane&, const QRectF& area)> paintLane;
};

/// A tuning value that the rules compare a field with. Plots of the field show it as a line.
struct Threshold {
    std::string_view field;
    const char* key;
    double sign;
    const char* name;
};

/// What a click in the viewport can do to a live simulation.
struct ClickTool {
    QString title;
    /// Returns the action's keys and values. `entity` names the entity under the mouse, or else the selected entity.
    std::function<Values(Vec3 eye, Vec3 point, const std::string& entity)> action;
};

/// The manual controls for a kind in a live simulation.
struct KindControls {
    QString hint;
    std::vector<std::pair<const char*, const char*>> keys; ///< Pairs of a description and a keyboard key.
    /// Listens to the keys whenever the tab is shown.
    std::function<void(Session&, Playback&, QWidget* tab)> listenToKeys;
    std::vector<ClickTool> tools;
    std::vector<std::string> textKeys; ///< The action keys whose value is a name.
    std::function<QStringList(const Header&, const std::string& key)> suggestionsFor;
};

/// A built-in scenario, as the Start tab lists it.
struct Example {
    const char* group;
    const char* scenario;
    const char* title;
    const char* sentence;
};

/// What the window shows of a kind of entity. It is one part of the kind's registration.
struct KindViews {
    std::vector<Instrument> instruments;
    /// The enum fields that a collapsed entity lane shows, each painted over the previous one.
    std::vector<std::string> summaryFields;
    /// Returns the colour for a value of one of the kind's enum fields; invalid to use the default colour.
    std::function<QColor(const Theme&, FieldId, Bits)> colourOf;
    std::vector<Threshold> thresholds;
    KindControls controls;
    std::vector<Example> examples{};
};

using KindViewTable = KindTable<KindViews>;

} // namespace walkerscope::ui
