#pragma once

#include "inspector/model/Playback.h"
#include "inspector/model/Session.h"
#include "protocol/model/KindTable.h"

namespace walkerscope::ui {

class Card;
class LanePainter;
struct Lane;

/// One system of a kind: its card over the viewport, and its lane in the timeline.
struct Instrument {
    std::string name; ///< In view.json and the settings. No two kinds share one.
    std::function<Card*(Session&, QWidget* parent)> makeCard;
    QString laneName;
    std::string laneField; ///< What the lane's readout shows.
    std::function<void(LanePainter&, const Lane&, const QRectF& area)> paintLane;
};

/// A tuning value against which the rules hold a field. Its plots show it as a line.
struct Threshold {
    std::string_view field;
    const char* key;
    double sign;
    const char* name;
};

/// What a click in the viewport can do to a live simulation.
struct ClickTool {
    QString title;
    /// The keys of the action. `entity` names the one under the pointer, or else the selected one.
    std::function<Values(Vec3 eye, Vec3 point, const std::string& entity)> action;
};

/// How a kind is played by hand in a live simulation.
struct KindControls {
    QString hint;
    std::vector<std::pair<const char*, const char*>> keys; ///< What each does, and the key.
    /// Listens to the window's keys for as long as the window lives.
    std::function<void(Session&, Playback&, QWidget* window)> listenToKeys;
    std::vector<ClickTool> tools;
    std::vector<std::string> textKeys; ///< The keys of its actions that take a name.
    std::function<QStringList(const Header&, const std::string& key)> suggestionsFor;
};

/// What the window shows of a kind of entity. It is one part of the kind's registration.
struct KindViews {
    std::vector<Instrument> instruments;
    /// The enum fields that a shut entity's lane shows, each over the one before.
    std::vector<std::string> summaryFields;
    /// The colour of a value of one of its enum fields; invalid where the usual one will do.
    std::function<QColor(const Theme&, FieldId, Bits)> colourOf;
    std::vector<Threshold> thresholds;
    KindControls controls;
};

using KindViewTable = KindTable<KindViews>;

} // namespace walkerscope::ui
