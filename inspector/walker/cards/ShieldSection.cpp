#include "inspector/walker/cards/ShieldSection.h"

#include "inspector/walker/WalkerLooks.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::ui {
namespace {

/// The shield's ellipsoid, in the walker's frame.
struct SectionBubble {
    explicit SectionBubble(const Header& header)
    {
        const auto given = header.tuningVector("shield.radii");
        const auto middle = header.tuningVector("shield.centre");
        isKnown = given && std::isfinite(given->dot(*given)) && std::min({given->x, given->y, given->z}) > 0;
        radii = isKnown ? *given : radii;
        centre = middle && std::isfinite(middle->dot(*middle)) ? *middle : centre;
    }

    /// Returns the point of a ray's line that is nearest to the centre, as metres along the ray.
    float nearestOn(const ShieldHit::Ray& ray) const { return (centre - ray.origin).dot(ray.direction); }

    Vec3 radii{6, 7, 6.5F}; ///< Without the tuning value, these only give the picture its scale.
    Vec3 centre{0, 5, 0};
    bool isKnown;
};

class SectionPainter {
public:
    SectionPainter(Canvas& canvas, const QRectF& area, SectionView view, const SectionBubble& bubble, float metres)
        : m_canvas(canvas), m_area(area), m_view(view), m_bubble(bubble),
          m_scale((std::min(area.width() / 1.15, area.height()) / 2 - 2) / metres)
    {
    }

    void drawWalker() const
    {
        const Theme& theme = m_canvas.theme();
        if (m_bubble.isKnown) {
            QPainter& painter = m_canvas.painter();
            painter.setPen(QPen(walkerColours(theme).shield, 1));
            painter.setBrush(withAlpha(walkerColours(theme).shield, 0.1F));
            painter.drawEllipse(boxOf(m_bubble.centre, m_bubble.radii * 2));
        }
        if (const qreal ground = flat({}).y();
            m_view == SectionView::FromSide && ground > m_area.top() && ground < m_area.bottom())
            m_canvas.rule(m_area.left(), m_area.right(), ground, theme.faint);
        const QColor limb = mixed(theme.window, theme.metal, 0.42F);
        const auto part = [this](Vec3 centre, Vec3 size, const QColor& colour) {
            m_canvas.box(boxOf(centre, size).intersected(m_area), colour, std::min(3.0, m_scale / 4));
        };
        for (const Hardpoint& arm : std::span(hardpoints).first(2)) {
            const float side = arm.left ? -1.3F : 1.3F;
            part({side, hipHeight / 2 + 0.3F, 0}, {1, hipHeight + 0.6F, 1.2F}, limb);
            part({side, 0.25F, 0.4F}, {1.3F, 0.5F, 2.4F}, limb);
            part(arm.position + axisZ * 1.2F, {0.7F, 0.6F, 3.2F}, limb);
        }
        part(torsoCentre, {4.2F, 3, 3}, mixed(theme.window, theme.metal, 0.55F));
    }

    /// `isNamed` is false where no other hit needs to be told from this one.
    void drawHit(const ShieldHit& hit, bool isCurrent, bool isNamed, const InstrumentData& data) const
    {
        const QColor colour = withAlpha(hit.colour(m_canvas.theme()), isCurrent ? 1 : 0.65F);
        std::optional<QPointF> mark;
        if (hit.ray) {
            // A shot flies in an arc, so the line from its muzzle is dashed.
            mark = drawAlong(*hit.ray, 0, hit.ray->length,
                             QPen(colour, isCurrent ? 1.8 : 1, hit.beam ? Qt::SolidLine : Qt::DashLine));
            if (hit.beam && isCurrent)
                drawAlong(*hit.ray, hit.ray->length, m_bubble.nearestOn(*hit.ray) + m_bubble.radii.z,
                          QPen(colour, 1, Qt::DotLine));
            if (m_area.contains(flat(hit.ray->origin)))
                m_canvas.dot(flat(hit.ray->origin), 2.5, colour);
        }
        if (hit.point && m_area.contains(flat(*hit.point))) {
            mark = flat(*hit.point);
            m_canvas.dot(*mark, isCurrent ? 4.5 : 3.2, colour);
            if (isCurrent)
                m_canvas.dot(*mark, 2.5, Qt::white);
        }
        if (!mark)
            return;
        const QString name = hit.number > 0 ? QString::number(hit.number) : hit.beamOutcome(data).first;
        m_canvas.hotspot({QRectF(*mark - QPointF(7, 7), QSizeF(14, 14)),
                          hit.source + ' ' + name + ", " + data.ageOf(hit.tick), hit.highlight(data),
                          always(hit.tick)});
        const qreal width = m_canvas.widthOf(name, Theme::Font::SmallStrong) + 1;
        for (const QPointF offset :
             {QPointF(-width - 5, -17), QPointF(6, -17), QPointF(-width - 5, 5), QPointF(6, 5)}) {
            const QRectF place(*mark + offset, QSizeF(width, 12));
            if (isNamed && m_area.contains(place) &&
                m_canvas.label(place, name, {hit.colour(m_canvas.theme()), Theme::Font::SmallStrong}))
                break;
        }
    }

private:
    QPointF flatOffset(Vec3 offset) const
    {
        return QPointF(offset.z, m_view == SectionView::FromSide ? -offset.y : offset.x) * m_scale;
    }
    QPointF flat(Vec3 point) const { return m_area.center() + flatOffset(point - m_bubble.centre); }
    QRectF boxOf(Vec3 centre, Vec3 size) const
    {
        return QRectF(flat(centre - size / 2), flat(centre + size / 2)).normalized();
    }

    /// Draws the part of a ray, between two distances, that lies in the area. Returns its middle, if there is one.
    std::optional<QPointF> drawAlong(const ShieldHit::Ray& ray, double from, double to, const QPen& pen) const
    {
        const QPointF start = flat(ray.origin);
        const QPointF step = flatOffset(ray.direction);
        const auto keepWithin = [&](double position, double perMetre, double low, double high) {
            if (std::abs(perMetre) < 1e-9)
                return position >= low && position <= high;
            from = std::max(from, std::min((low - position) / perMetre, (high - position) / perMetre));
            to = std::min(to, std::max((low - position) / perMetre, (high - position) / perMetre));
            return from < to;
        };
        if (!keepWithin(start.x(), step.x(), m_area.left(), m_area.right()) ||
            !keepWithin(start.y(), step.y(), m_area.top(), m_area.bottom()))
            return std::nullopt;
        const QLineF line(start + step * from, start + step * to);
        // Far from the walker, rounding can be larger than the picture.
        if (const QRectF bounds = m_area.adjusted(-1, -1, 1, 1);
            !bounds.contains(line.p1()) || !bounds.contains(line.p2()))
            return std::nullopt;
        m_canvas.line(line.p1(), line.p2(), pen.color(), pen.widthF(), pen.style());
        return line.center();
    }

    Canvas& m_canvas;
    QRectF m_area;
    SectionView m_view;
    const SectionBubble& m_bubble;
    qreal m_scale; ///< Pixels for each metre.
};

Vec3 offsetOfHit(const ShieldHit& hit, const SectionBubble& bubble)
{
    if (hit.point)
        return *hit.point - bubble.centre;
    return hit.ray ? hit.ray->origin + hit.ray->direction * bubble.nearestOn(*hit.ray) - bubble.centre : Vec3();
}

} // namespace

SectionView clearerViewOf(const ShieldHit& hit, const Header& header)
{
    const Vec3 offset = offsetOfHit(hit, SectionBubble(header));
    return std::abs(offset.x) > std::abs(offset.y) + 0.3F ? SectionView::FromAbove : SectionView::FromSide;
}

void drawShieldSection(Canvas& canvas, const QRectF& area, SectionView view, std::span<const ShieldHit> hits,
                       const InstrumentData& data)
{
    constexpr qreal leastHeight = 24;
    if (area.height() < leastHeight)
        return;
    const SectionBubble bubble(data.header());
    const ShieldHit* current = currentHit(hits, data);
    // A near miss shrinks the bubble to make room. A wide one would make it too small to read.
    const float largest = std::max({bubble.radii.x, bubble.radii.y, bubble.radii.z});
    const float miss = current ? 1.1F * offsetOfHit(*current, bubble).length() : 0;
    const SectionPainter painter(canvas, area, view, bubble,
                                 miss > 1.15F * largest && miss < 2.2F * largest ? miss : largest);
    canvas.hotspot({area, bubble.isKnown ? "" : "The bubble needs the tuning value shield.radii",
                    data.highlightOf(WalkerPart::Bubble)});
    painter.drawWalker();
    for (const ShieldHit& hit : hits) {
        if (hit.tick <= data.playhead() && &hit != current)
            painter.drawHit(hit, hit.highlight(data) == data.session().highlight(), /*isNamed=*/true, data);
    }
    if (current)
        painter.drawHit(*current, /*isCurrent=*/true, hits.size() > 1, data);
}

} // namespace walkerscope::ui
