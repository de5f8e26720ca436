#include "app/window/layout/Arrangement.h"

#include "app/window/layout/Dock.h"

#include <QCoreApplication>
#include <QDataStream>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMainWindow>

namespace walkerscope::ui {

namespace {

using Side = Arrangement::Side;

Region* regionWith(Region& region, const QString& panel)
{
    if (region.panels.contains(panel))
        return &region;
    for (Region& part : region.parts) {
        if (Region* found = regionWith(part, panel))
            return found;
    }
    return nullptr;
}

int totalSizeOf(const Region& region)
{
    int total = 0;
    for (const Region& part : region.parts)
        total += part.size;
    return total;
}

/// Removes empty regions and needless levels, so that it has the form that Qt gives its docks.
void simplify(Region& region)
{
    std::vector<Region> parts;
    for (Region& part : region.parts) {
        simplify(part);
        if (part.parts.empty() || part.orientation != region.orientation) {
            if (!part.isEmpty())
                parts.push_back(std::move(part));
            continue;
        }
        const qint64 total = totalSizeOf(part);
        for (Region& inner : part.parts) {
            inner.size = std::max(1, static_cast<int>(qint64{inner.size} * part.size / total));
            parts.push_back(std::move(inner));
        }
    }
    if (parts.size() == 1) {
        parts.front().size = region.size;
        region = std::move(parts.front());
    } else {
        region.parts = std::move(parts);
    }
}

QJsonObject jsonOf(const Region& region)
{
    QJsonObject json{{"size", region.size}};
    if (region.parts.empty()) {
        json["panels"] = QJsonArray::fromStringList(region.panels);
        json["front"] = region.front;
        return json;
    }
    QJsonArray parts;
    for (const Region& part : region.parts)
        parts.append(jsonOf(part));
    json[region.orientation == Qt::Horizontal ? "columns" : "rows"] = parts;
    return json;
}

/// Takes each panel that it reads out of `unused`.
Region regionFrom(const QJsonObject& json, QStringList& unused)
{
    constexpr int largestSize = 100'000;
    Region region{.front = json["front"].toString(),
                  .orientation = json.contains("rows") ? Qt::Vertical : Qt::Horizontal,
                  .size = std::clamp(json["size"].toInt(), 1, largestSize)};
    for (const auto part : json[json.contains("rows") ? "rows" : "columns"].toArray())
        region.parts.push_back(regionFrom(part.toObject(), unused));
    for (const auto panel : json["panels"].toArray()) {
        if (region.parts.empty() && unused.removeOne(panel.toString()))
            region.panels << panel.toString();
    }
    return region;
}

/// Settings of version 1 have QMainWindow::saveState() of a window whose central widget was the viewport. Only Qt can
/// read that, so it is restored into an invisible window of that kind.
std::optional<Arrangement> fromVersion1(const QByteArray& state)
{
    QMainWindow window;
    window.setAttribute(Qt::WA_DontShowOnScreen);
    window.setAttribute(Qt::WA_QuitOnClose, false);
    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    window.setCentralWidget(new QWidget);
    window.resize(1600, 900);
    QList<Dock*> docks;
    const auto add = [&](const QString& name) {
        docks << new Dock(name, name, new QWidget, &window);
        docks.last()->setAttribute(Qt::WA_DontShowOnScreen);
        window.addDockWidget(Qt::RightDockWidgetArea, docks.last());
    };
    for (const char* name : {"scene", "findings", "events", "state", "live", "why", "timeline"})
        add(name);
    // The first release had no Network panel.
    QByteArray networkName;
    QDataStream stream(&networkName, QIODevice::WriteOnly);
    stream << QString("networkDock");
    if (state.contains(networkName))
        add("network");
    window.show();
    if (!window.restoreState(state, 1))
        return std::nullopt;
    QCoreApplication::sendPostedEvents(&window, QEvent::LayoutRequest);
    Arrangement arrangement = arrangementOf(window, {{{"viewport"}, {}, window.centralWidget()->geometry()}});
    if (!state.contains(networkName) && regionWith(arrangement.docked, "state"))
        arrangement.add("network", Side::Tab, "state");
    if (regionWith(arrangement.docked, "findings"))
        arrangement.add("bookmarks", Side::Tab, "findings");
    return arrangement;
}

} // namespace

QStringList Region::allPanels() const
{
    QStringList all = panels;
    for (const Region& part : parts)
        all << part.allPanels();
    return all;
}

void Arrangement::add(const QString& panel, Side side, const QString& neighbour)
{
    Region& host = neighbour.isEmpty() ? docked : *regionWith(docked, neighbour);
    if (side == Side::Tab) {
        host.panels << panel;
        return;
    }
    // The new panel gets a quarter of the whole tab, or two fifths of one region.
    const int share = neighbour.isEmpty() ? 25 : 40;
    Region split{.orientation = side == Side::Left || side == Side::Right ? Qt::Horizontal : Qt::Vertical,
                 .parts = {host},
                 .size = host.size};
    split.parts.front().size = (100 - share) * 10;
    split.parts.insert(side == Side::Left || side == Side::Above ? split.parts.begin() : split.parts.end(),
                       {.panels = {panel}, .size = share * 10});
    host = std::move(split);
    simplify(docked);
}

void Arrangement::remove(const QString& panel)
{
    floating.erase(panel);
    if (Region* host = regionWith(docked, panel))
        host->panels.removeOne(panel);
    simplify(docked);
}

void Arrangement::bringToFront(const QString& panel)
{
    if (Region* host = regionWith(docked, panel))
        host->front = panel;
}

Region regionOf(std::vector<PlacedPanels> groups)
{
    for (const Qt::Orientation orientation : {Qt::Vertical, Qt::Horizontal}) {
        const bool isVertical = orientation == Qt::Vertical;
        const auto startOf = [isVertical](const PlacedPanels& of) {
            return isVertical ? of.rect.top() : of.rect.left();
        };
        const auto endOf = [isVertical](const PlacedPanels& of) {
            return isVertical ? of.rect.bottom() : of.rect.right();
        };
        std::ranges::stable_sort(groups, {}, startOf);
        Region region{.orientation = orientation};
        auto first = groups.begin();
        int end = INT_MIN;
        for (auto group = groups.begin(); group != groups.end(); ++group) {
            end = std::max(end, endOf(*group));
            const bool isLast = group + 1 == groups.end();
            if (isLast ? first == groups.begin() : startOf(group[1]) <= end)
                continue;
            region.parts.push_back(regionOf({first, group + 1}));
            region.parts.back().size = std::max(1, end - startOf(*first) + 1);
            first = group + 1;
        }
        if (!region.parts.empty())
            return region;
    }
    Region region;
    for (const PlacedPanels& group : groups) {
        region.panels << group.panels;
        region.front = group.front;
    }
    return region;
}

std::vector<PlacedPanels> place(const Region& region, const QRect& rect, int gap)
{
    if (!region.panels.isEmpty())
        return {{region.panels, region.panels.contains(region.front) ? region.front : region.panels.first(), rect}};
    const bool isVertical = region.orientation == Qt::Vertical;
    qint64 room = (isVertical ? rect.height() : rect.width()) - gap * (std::ssize(region.parts) - 1);
    qint64 total = totalSizeOf(region);
    std::vector<PlacedPanels> groups;
    int offset = 0;
    for (const Region& part : region.parts) {
        const auto extent = static_cast<int>(room * part.size / total);
        const QRect own = isVertical ? QRect(rect.left(), rect.top() + offset, rect.width(), extent)
                                     : QRect(rect.left() + offset, rect.top(), extent, rect.height());
        std::ranges::move(place(part, own, gap), std::back_inserter(groups));
        offset += extent + gap;
        room -= extent;
        total -= part.size;
    }
    return groups;
}

QByteArray toBytes(const Arrangement& arrangement)
{
    QJsonObject floating;
    for (const auto& [panel, rect] : arrangement.floating)
        floating[panel] = QJsonArray{rect.x(), rect.y(), rect.width(), rect.height()};
    const QJsonObject json{{"task", arrangement.task}, {"docked", jsonOf(arrangement.docked)}, {"floating", floating}};
    return QJsonDocument(json).toJson(QJsonDocument::Compact);
}

std::optional<Arrangement> readArrangement(const QByteArray& bytes, const QStringList& known)
{
    if (!bytes.startsWith('{'))
        return bytes.isEmpty() ? std::nullopt : fromVersion1(bytes);
    const QJsonObject json = QJsonDocument::fromJson(bytes).object();
    if (!json.contains("docked"))
        return std::nullopt;
    QStringList unused = known;
    Arrangement arrangement{json["task"].toString(), regionFrom(json["docked"].toObject(), unused)};
    simplify(arrangement.docked);
    const QJsonObject floating = json["floating"].toObject();
    for (const QString& panel : unused) {
        const QJsonArray numbers = floating[panel].toArray();
        const auto number = [&numbers](int index) { return std::clamp(numbers[index].toInt(), -30'000, 30'000); };
        if (numbers.size() == 4)
            arrangement.floating[panel] = {number(0), number(1), number(2), number(3)};
    }
    return arrangement;
}

} // namespace walkerscope::ui
