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

/// A part of the 3D scene that can be hidden.
struct Layer {
    const char* name;  ///< The key in view.json.
    const char* title; ///< The text in the menu.
    const char* key = "";
};

namespace layers {
inline constexpr Layer shapes{"shapes", "Debug shapes"};
inline constexpr Layer trails{"trails", "Trails"};
inline constexpr Layer eventMarks{"eventMarks", "Event markers"};
inline constexpr Layer ranges{"ranges", "Range rings", "R"};
inline constexpr Layer collision{"collision", "Collision shapes"};
inline constexpr Layer labels{"labels", "Labels"};
} // namespace layers

using KindLayers = KindTable<std::vector<Layer>>;
/// Returns the layers of every kind, followed by the general layers.
std::vector<Layer> allLayers();

/// The prefix of a debug shape layer's name in ViewState::hidden.
inline constexpr std::string_view shapeLayerPrefix = "shapes:";

struct Plot {
    std::string entity;      ///< Empty for a machine's own field.
    std::string field;       ///< A field name or any expression.
    int height = 0;          ///< In pixels; 0 for the default.
    bool sharesAxis = false; ///< Whether it shares the axis of the previous plot.

    bool showsSameAs(const Plot& other) const { return entity == other.entity && field == other.field; }
    bool operator==(const Plot&) const = default;
};

/// The MIME type of a field dragged to the timeline. The data is the entity name, a line feed and the field name.
inline constexpr const char* plotMimeType = "application/x-walkerscope-plot";

struct Bookmark {
    Tick tick = 0;
    std::string note;

    bool operator==(const Bookmark&) const = default;
};

/// A finding that the user has marked as known. It is still counted.
struct KnownFinding {
    std::string check;
    Tick tick = 0;
    std::string machine;
    std::string entity;
    std::string subject;

    bool operator==(const KnownFinding&) const = default;
};

/// What the user has added to a recording. It is stored in a file beside the recording.
struct Notes {
    std::vector<Bookmark> bookmarks; ///< Sorted by tick.
    std::vector<KnownFinding> known{};

    /// Makes the change from `before` to `after`, and keeps everything else.
    void apply(const Notes& before, const Notes& after);
    bool operator==(const Notes&) const = default;
};

/// The key in ViewState::pinned of the second State panel's entity.
inline constexpr std::string_view secondStatePin = "state";

/// The state of the views. It refers to entities and machines by name, so it also applies to another run.
struct ViewState {
    Tick playhead = 0;
    std::string entity;
    std::string machine;
    ViewMode mode = ViewMode::Single;
    std::vector<std::string> beside; ///< The machines shown as ghosts or in panes; empty for the first few.
    Camera camera;
    std::set<std::string, std::less<>> hidden{layers::ranges.name, layers::collision.name};
    std::map<std::string, std::string, std::less<>> pinned; ///< Maps an instrument's name to an entity's name.
    std::vector<Plot> plots;
    std::vector<Bookmark> bookmarks; ///< Sorted by tick.
    std::optional<TickRange> range;
    bool loops = false;
    std::vector<KnownFinding> known{};
    std::set<std::string> pinnedFields{};
    bool showsTicks = false; ///< Whether the ruler counts ticks instead of time.

    Notes notes() const { return {bookmarks, known}; }
    void setNotes(const Notes& notes)
    {
        bookmarks = notes.bookmarks;
        known = notes.known;
    }

    bool shows(const Layer& layer) const { return !hidden.contains(std::string_view(layer.name)); }
    void toggle(const std::string& layer)
    {
        if (hidden.erase(layer) == 0)
            hidden.insert(layer);
    }
    bool operator==(const ViewState&) const = default;
};

/// Returns the text of a bundle's view.json.
std::string toJson(const ViewState& view);
/// Returns a view.json with only the playhead, selection, mode and plots, for a bundle made without a window.
std::string toBriefJson(const ViewState& view);
/// Parses a view.json. Missing keys keep their defaults, and unknown keys are ignored. Throws Error.
ViewState viewFromJson(std::string_view text);

/// Returns the text of the notes file that is stored beside a recording.
std::string toJson(const Notes& notes);
/// Parses a notes file. Throws Error.
Notes notesFromJson(std::string_view text);

} // namespace walkerscope::ui
