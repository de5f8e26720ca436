#pragma once

#include "inspector/model/view/Camera.h"
#include "protocol/base/Tick.h"
#include "protocol/model/KindTable.h"

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace walkerscope::ui {

enum class ViewMode { Single, Ghosts, Split };
inline constexpr std::array<const char*, 3> viewModeNames{"single", "ghosts", "split"};

/// A part of the picture that can be hidden.
struct Layer {
    const char* name;  ///< In view.json.
    const char* title; ///< In the menu.
    const char* key = "";
};

namespace layers {
inline constexpr Layer shapes{"shapes", "Debug shapes"};
inline constexpr Layer trails{"trails", "Trails"};
inline constexpr Layer eventMarks{"eventMarks", "Marks of events"};
inline constexpr Layer ranges{"ranges", "Range rings", "R"};
inline constexpr Layer collision{"collision", "Collision shapes"};
inline constexpr Layer labels{"labels", "Labels"};
} // namespace layers

using KindLayers = KindTable<std::vector<Layer>>;
/// Those of each kind, then those above.
std::vector<Layer> allLayers();

/// Before the name of a layer of debug shapes, among those that are hidden.
inline constexpr std::string_view shapeLayerPrefix = "shapes:";

struct Plot {
    std::string entity;      ///< Empty for a machine's own field.
    std::string field;       ///< Or any expression.
    int height = 0;          ///< In pixels; 0 for the usual.
    bool sharesAxis = false; ///< With the plot before it.

    bool showsSameAs(const Plot& other) const { return entity == other.entity && field == other.field; }
    bool operator==(const Plot&) const = default;
};

/// What a field that is dragged to the timeline is carried as: the entity's name, a line feed, the field's name.
inline constexpr const char* plotMimeType = "application/x-walkerscope-plot";

struct Bookmark {
    Tick tick = 0;
    std::string note;

    bool operator==(const Bookmark&) const = default;
};

/// How a recording is being looked at. It names entities and machines, so it carries over to another run of them.
struct ViewState {
    Tick playhead = 0;
    std::string entity;
    std::string machine;
    ViewMode mode = ViewMode::Single;
    std::vector<std::string> beside; ///< The machines shown as ghosts or in panes; empty for the first few.
    Camera camera;
    std::set<std::string, std::less<>> hidden{layers::ranges.name, layers::collision.name};
    std::map<std::string, std::string, std::less<>> pinned; ///< From an instrument's name to an entity's.
    std::vector<Plot> plots;
    std::vector<Bookmark> bookmarks; ///< By tick.
    std::optional<TickRange> range;
    bool loops = false;

    bool shows(const Layer& layer) const { return !hidden.contains(std::string_view(layer.name)); }
    void toggle(const std::string& layer)
    {
        if (hidden.erase(layer) == 0)
            hidden.insert(layer);
    }
    bool operator==(const ViewState&) const = default;
};

/// A bundle's view.json.
std::string toJson(const ViewState& view);
/// Only the playhead, the selection, the mode and the plots: for a bundle that is made without a window.
std::string toBriefJson(const ViewState& view);
/// Keys that are missing keep their defaults, and unknown ones are skipped. Throws Error.
ViewState viewFromJson(std::string_view text);

/// The file beside a recording that holds its bookmarks.
std::string bookmarksToJson(const std::vector<Bookmark>& bookmarks);
/// Throws Error.
std::vector<Bookmark> bookmarksFromJson(std::string_view text);

} // namespace walkerscope::ui
