#include "inspector/model/view/ViewState.h"

#include "protocol/base/Error.h"
#include "recordings/export/Json.h"

namespace walkerscope::ui {
namespace {

constexpr int formatVersion = 1;

template <typename Read>
auto readJson(std::string_view text, Read read)
try {
    return read(Json::parse(text));
} catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw Error(std::string(message.substr(message.find("] ") + 2)));
}

Json toJson(const std::vector<Bookmark>& bookmarks)
{
    Json list = Json::array();
    for (const Bookmark& bookmark : bookmarks)
        list.push_back({{"tick", bookmark.tick}, {"note", bookmark.note}});
    return list;
}

std::vector<Bookmark> bookmarksOf(const Json& json)
{
    std::vector<Bookmark> bookmarks;
    for (const Json& item : json.value("bookmarks", Json::array()))
        bookmarks.push_back({allTicks.clamp(item.at("tick")), item.value("note", "")});
    std::ranges::stable_sort(bookmarks, {}, &Bookmark::tick);
    return bookmarks;
}

/// A tick has one bookmark, so two notes for it are joined.
void addBookmark(std::vector<Bookmark>& bookmarks, const Bookmark& added)
{
    const auto next = std::ranges::lower_bound(bookmarks, added.tick, {}, &Bookmark::tick);
    if (next == bookmarks.end() || next->tick != added.tick)
        bookmarks.insert(next, added);
    else if (!added.note.empty() && next->note != added.note)
        next->note += (next->note.empty() ? "" : " / ") + added.note;
}

Camera cameraOf(const Json& json)
{
    Camera camera;
    const auto number = [&json](const char* key, float fallback) {
        return std::clamp(json.value(key, fallback), -1e6F, 1e6F);
    };
    camera.follows = json.value("follows", camera.follows);
    camera.chases = json.value("chases", camera.chases);
    camera.fills = json.value("fills", camera.fills);
    camera.target = {number("x", camera.target.x), number("y", camera.target.y), number("z", camera.target.z)};
    camera.yaw = number("yaw", camera.yaw);
    camera.pitch = std::clamp(number("pitch", camera.pitch), -20.0F, 89.0F);
    camera.distance = std::clamp(number("distance", camera.distance), Camera::nearest, Camera::farthest);
    return camera;
}

Json jsonOf(const ViewState& view)
{
    const Camera& camera = view.camera;
    Json json{{"version", formatVersion},
              {"playhead", view.playhead},
              {"walker", view.entity},
              {"machine", view.machine},
              {"mode", viewModeNames[static_cast<std::size_t>(view.mode)]},
              {"beside", view.beside},
              {"camera",
               {{"follows", camera.follows},
                {"x", camera.target.x},
                {"y", camera.target.y},
                {"z", camera.target.z},
                {"yaw", camera.yaw},
                {"pitch", camera.pitch},
                {"distance", camera.distance},
                {"chases", camera.chases},
                {"fills", camera.fills}}},
              {"layers", Json::object()},
              {"pinned", view.pinned},
              {"plots", Json::array()},
              {"bookmarks", toJson(view.bookmarks)},
              {"loops", view.loops}};
    for (const Layer& layer : allLayers())
        json["layers"][layer.name] = view.shows(layer);
    for (const std::string& name : view.hidden)
        json["layers"][name] = false;
    for (const Plot& plot : view.plots) {
        Json& item = json["plots"].emplace_back(Json{{"walker", plot.entity}, {"field", plot.field}});
        if (plot.height != 0)
            item["height"] = plot.height;
        if (plot.sharesAxis)
            item["sharesAxis"] = true;
    }
    if (!view.pinnedFields.empty())
        json["pinnedFields"] = view.pinnedFields;
    if (view.showsTicks)
        json["showsTicks"] = true;
    if (view.range)
        json["range"] = {view.range->first, view.range->last};
    return json;
}

} // namespace

std::vector<Layer> allLayers()
{
    std::vector<Layer> all;
    for (const auto& [name, own] : KindLayers::all())
        all.insert(all.end(), own.begin(), own.end());
    all.insert(all.end(),
               {layers::shapes, layers::trails, layers::eventMarks, layers::ranges, layers::collision, layers::labels});
    return all;
}

std::string toJson(const ViewState& view)
{
    return jsonText(jsonOf(view));
}

std::string toBriefJson(const ViewState& view)
{
    Json json = jsonOf(view);
    for (const char* key : {"camera", "layers", "pinned", "bookmarks", "loops", "range"})
        json.erase(key);
    return jsonText(json);
}

ViewState viewFromJson(std::string_view text)
{
    return readJson(text, [](const Json& json) {
        ViewState view{.playhead = allTicks.clamp(json.value("playhead", Tick{0})),
                       .entity = json.value("walker", ""),
                       .machine = json.value("machine", ""),
                       .beside = json.value("beside", std::vector<std::string>()),
                       .camera = cameraOf(json.value("camera", Json::object())),
                       .bookmarks = bookmarksOf(json),
                       .loops = json.value("loops", false),
                       .pinnedFields = json.value("pinnedFields", std::set<std::string>()),
                       .showsTicks = json.value("showsTicks", false)};
        if (const auto* mode = std::ranges::find(viewModeNames, json.value("mode", "")); mode != viewModeNames.end())
            view.mode = static_cast<ViewMode>(mode - viewModeNames.begin());
        const Json switches = json.value("layers", Json::object());
        for (const Layer& layer : allLayers()) {
            if (switches.value(layer.name, view.shows(layer)))
                view.hidden.erase(layer.name);
            else
                view.hidden.insert(layer.name);
        }
        for (const auto& [name, shown] : switches.items()) {
            if (name.starts_with(shapeLayerPrefix) && shown == false)
                view.hidden.insert(name);
        }
        const Json pinned = json.value("pinned", Json::object());
        for (const auto& [instrument, entity] : pinned.items()) {
            if (entity.is_string() && !entity.get<std::string>().empty())
                view.pinned[instrument] = entity;
        }
        for (const Json& plot : json.value("plots", Json::array()))
            view.plots.push_back(
                {plot.value("walker", ""), plot.at("field"), plot.value("height", 0), plot.value("sharesAxis", false)});
        if (json.contains("range") && json["range"].at(0) <= json["range"].at(1))
            view.range = {allTicks.clamp(json["range"][0]), allTicks.clamp(json["range"][1])};
        return view;
    });
}

void Notes::apply(const Notes& before, const Notes& after)
{
    const auto has = [](const Notes& notes, const Bookmark& bookmark) {
        const auto sameTick = std::ranges::equal_range(notes.bookmarks, bookmark.tick, {}, &Bookmark::tick);
        return std::ranges::count(sameTick, bookmark) > 0;
    };
    std::erase_if(bookmarks, [&](const Bookmark& bookmark) { return has(before, bookmark) && !has(after, bookmark); });
    for (const Bookmark& bookmark : after.bookmarks) {
        if (!has(before, bookmark))
            addBookmark(bookmarks, bookmark);
    }
    const auto knows = [](const Notes& notes, const KnownFinding& finding) {
        return std::ranges::count(notes.known, finding) > 0;
    };
    std::erase_if(known, [&](const KnownFinding& finding) { return knows(before, finding) && !knows(after, finding); });
    for (const KnownFinding& finding : after.known) {
        if (!knows(before, finding) && !knows(*this, finding))
            known.push_back(finding);
    }
}

std::string toJson(const Notes& notes)
{
    Json json{{"version", formatVersion}, {"bookmarks", toJson(notes.bookmarks)}};
    for (const auto& [check, tick, machine, entity, subject] : notes.known)
        json["known"].push_back(
            {{"check", check}, {"tick", tick}, {"machine", machine}, {"entity", entity}, {"subject", subject}});
    return jsonText(json);
}

Notes notesFromJson(std::string_view text)
{
    return readJson(text, [](const Json& json) {
        Notes notes{bookmarksOf(json)};
        for (const Json& item : json.value("known", Json::array()))
            notes.known.push_back({item.at("check"), item.at("tick"), item.value("machine", ""),
                                   item.value("entity", ""), item.value("subject", "")});
        return notes;
    });
}

} // namespace walkerscope::ui
