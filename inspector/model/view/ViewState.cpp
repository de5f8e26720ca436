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

Camera cameraOf(const Json& json)
{
    Camera camera;
    const auto number = [&json](const char* key, float fallback) {
        return std::clamp(json.value(key, fallback), -1e6F, 1e6F);
    };
    camera.follows = json.value("follows", camera.follows);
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
                {"distance", camera.distance}}},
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
                       .loops = json.value("loops", false)};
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

std::string bookmarksToJson(const std::vector<Bookmark>& bookmarks)
{
    return jsonText({{"version", formatVersion}, {"bookmarks", toJson(bookmarks)}});
}

std::vector<Bookmark> bookmarksFromJson(std::string_view text)
{
    return readJson(text, bookmarksOf);
}

} // namespace walkerscope::ui
