#pragma once

#include <QRect>
#include <QStringList>

#include <map>
#include <optional>
#include <vector>

namespace walkerscope::ui {

/// A rectangle of a tab. It either has panels, as tabs, or is split into smaller regions.
struct Region {
    QStringList panels{};
    QString front{}; ///< The panel on top; empty for the first.
    Qt::Orientation orientation = Qt::Horizontal;
    std::vector<Region> parts{};
    int size = 1; ///< Its extent along its parent's orientation. Only the ratios between the parts matter.

    bool isEmpty() const { return panels.isEmpty() && parts.empty(); }
    /// Returns the panels of this region and of all its parts.
    QStringList allPanels() const;
    bool operator==(const Region&) const = default;
};

/// Where each open panel is. Panels are identified by names such as "findings".
struct Arrangement {
    enum class Side { Tab, Left, Right, Above, Below };

    QString task{}; ///< The name of the task layout that this is; empty once the user has changed it.
    Region docked{};
    std::map<QString, QRect> floating{};

    bool has(const QString& panel) const { return floating.contains(panel) || docked.allPanels().contains(panel); }
    /// Adds a panel beside a docked neighbour, or beside all docked panels if `neighbour` is empty.
    void add(const QString& panel, Side side, const QString& neighbour);
    void remove(const QString& panel);
    void bringToFront(const QString& panel);
    bool operator==(const Arrangement&) const = default;
};

/// A group of panels as it lies in the window.
struct PlacedPanels {
    QStringList panels;
    QString front;
    QRect rect;
};
/// Works out how a window is split, from the rectangles that its groups of panels have.
Region regionOf(std::vector<PlacedPanels> groups);
/// Divides a rectangle among the region's groups of panels. `gap` is the width of a separator.
std::vector<PlacedPanels> place(const Region& region, const QRect& rect, int gap);

QByteArray toBytes(const Arrangement& arrangement);
/// Reads what toBytes() wrote, or the state of the docks that settings of version 1 have. Only the `known` panels are
/// kept, each once. Returns none if the bytes are neither.
std::optional<Arrangement> readArrangement(const QByteArray& bytes, const QStringList& known);

} // namespace walkerscope::ui
