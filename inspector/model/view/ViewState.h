#pragma once

#include "inspector/model/view/Camera.h"
#include "protocol/model/Tick.h"

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace walkerscope::ui {

enum class ViewMode { Single, Ghosts, Split };
inline constexpr std::array viewModeNames{"single", "ghosts", "split"};

enum class Layer {
    Shields,
    Beams,
    Projectiles,
    Charges,
    Flames,
    Paths,
    BrakingLevel,
    Effects,
    Ranges,
    Collision,
    Labels
};
/// As view.json has them, and as the menu does.
inline constexpr std::array<std::pair<const char*, const char*>, 11> layerNames{{
    {"shields", "Shields"},
    {"beams", "Beams"},
    {"projectiles", "Projectiles"},
    {"charges", "Charges"},
    {"flames", "Nozzle flames"},
    {"paths", "Flight paths"},
    {"brakingLevel", "Braking level"},
    {"effects", "Sparks, smoke, fire and explosions"},
    {"ranges", "Range rings"},
    {"collision", "Collision shapes"},
    {"labels", "Labels"},
}};

enum class Instrument { Loadout, Shield, Jump, Collapse };
inline constexpr std::array instrumentNames{"loadout", "shield", "jump", "collapse"};

struct Plot {
    std::string entity; ///< Empty for a machine's own field.
    std::string field;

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
    std::set<Layer> hidden{Layer::Ranges, Layer::Collision};
    std::map<Instrument, std::string> pinned; ///< To an entity.
    std::vector<Plot> plots;
    std::vector<Bookmark> bookmarks; ///< By tick.
    std::optional<TickRange> range;
    bool loops = false;

    bool shows(Layer layer) const { return !hidden.contains(layer); }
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
