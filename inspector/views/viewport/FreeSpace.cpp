#include "inspector/views/viewport/FreeSpace.h"

#include <algorithm>
#include <cmath>

namespace walkerscope::ui {
namespace {

constexpr qreal clearance = 4; ///< Pixels between a moved box and what it avoids.

/// Keeps the positions that lie from `least` to `most`, with the nearest to `wanted` first.
void keepNearestFirst(std::vector<qreal>& positions, qreal wanted, qreal least, qreal most)
{
    std::erase_if(positions, [&](qreal position) { return position < least || position > most; });
    std::ranges::sort(positions, {}, [wanted](qreal at) { return std::pair(std::abs(at - wanted), at); });
    positions.erase(std::ranges::unique(positions).begin(), positions.end());
}

} // namespace

Obstacles obstaclesOf(const QRegion& region)
{
    return {region.begin(), region.end()};
}

std::optional<QRectF> nearestFreeSpot(const QRectF& box, const QRectF& area, const Obstacles& obstacles, qreal reach)
{
    Obstacles nearby;
    const QRectF within = box.adjusted(-reach, -reach, reach, reach);
    std::ranges::copy_if(obstacles, std::back_inserter(nearby),
                         [&](const QRectF& at) { return at.intersects(within); });
    if (area.contains(box) && std::ranges::none_of(nearby, [&box](const QRectF& at) { return at.intersects(box); }))
        return box;

    // On each axis, the nearest spot is either unmoved or against an edge.
    const QPointF last(area.right() - box.width(), area.bottom() - box.height());
    std::vector lefts{box.left(), area.left(), last.x()};
    std::vector tops{box.top(), area.top(), last.y()};
    for (const QRectF& at : nearby) {
        lefts.insert(lefts.end(), {std::floor(at.left() - box.width() - clearance), std::ceil(at.right() + clearance)});
        tops.insert(tops.end(), {std::floor(at.top() - box.height() - clearance), std::ceil(at.bottom() + clearance)});
    }
    keepNearestFirst(lefts, box.left(), std::max(area.left(), within.left()), std::min(last.x(), box.left() + reach));
    keepNearestFirst(tops, box.top(), std::max(area.top(), within.top()), std::min(last.y(), box.top() + reach));
    std::optional<QRectF> nearest;
    qreal least = reach * reach;
    std::vector<std::pair<qreal, qreal>> inColumn; // The top and bottom of each obstacle above or below the spot.
    for (const qreal left : lefts) {
        if ((left - box.left()) * (left - box.left()) >= least)
            break;
        inColumn.clear();
        for (const QRectF& at : nearby) {
            if (at.left() < left + box.width() && left < at.right())
                inColumn.emplace_back(at.top(), at.bottom());
        }
        for (const qreal top : tops) {
            const auto covers = [&](const auto& at) { return at.first < top + box.height() && top < at.second; };
            const QPointF move = QPointF(left, top) - box.topLeft();
            if (QPointF::dotProduct(move, move) >= least)
                break;
            if (std::ranges::none_of(inColumn, covers)) {
                nearest = QRectF(QPointF(left, top), box.size());
                least = QPointF::dotProduct(move, move);
            }
        }
    }
    return nearest;
}

QRectF largestRoom(const QRectF& area, const Obstacles& obstacles)
{
    std::vector lefts{area.left()};
    std::vector rights{area.right()};
    Obstacles fromTop;
    for (const QRectF& at : obstacles) {
        if (const QRectF part = at.intersected(area); !part.isEmpty()) {
            lefts.push_back(part.right());
            rights.push_back(part.left());
            fromTop.push_back(part);
        }
    }
    std::ranges::sort(fromTop, {}, &QRectF::top);
    fromTop.emplace_back(area.bottomLeft(), area.size());
    const auto worth = [](const QRectF& room) {
        return std::pair(std::min(room.width(), room.height()), room.width() * room.height());
    };
    QRectF best;
    for (const qreal left : lefts) {
        for (const qreal right : rights) {
            qreal top = area.top();
            for (const QRectF& at : fromTop) {
                if (at.right() <= left || at.left() >= right)
                    continue;
                best = std::max(best, QRectF(left, top, right - left, at.top() - top),
                                [&](const QRectF& a, const QRectF& b) { return worth(a) < worth(b); });
                top = std::max(top, at.bottom());
            }
        }
    }
    return best;
}

} // namespace walkerscope::ui
