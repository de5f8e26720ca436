#include "inspector/views/timeline/LanePainter.h"

#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/style/SeverityMark.h"
#include "inspector/views/timeline/Curves.h"
#include "inspector/views/timeline/UnknownPainter.h"
#include "recordings/store/Knowledge.h"

#include <numeric>

namespace walkerscope::ui {
namespace {

/// Marks closer together than this many pixels are merged into one.
constexpr qreal foldWidth = 16;

/// Returns a text colour that is readable on a band of the given colour.
QColor textColourOnBand(const QColor& band, const Theme& theme)
{
    if (band == theme.window)
        return theme.faint;
    const bool isLight = qGray(band.rgb()) > 120;
    return isLight ? theme.onBand : QColor(0xE6E9EE);
}

} // namespace

std::vector<Stretch> heldStretches(const Recording& recording, const Series& series, const TimeScale& scale)
{
    return readHeldStretches(recording, series, scale.visible(), scale.resolution());
}

LanePainter::LanePainter(QPainter& painter, const Session& session, const TimeScale& scale)
    : m_painter(painter), m_session(session), m_recording(session.recording()), m_theme(Theme::current()),
      m_scale(scale)
{
}

QRectF LanePainter::spanOf(TickRange ticks, const QRectF& area) const
{
    const qreal left = std::max(m_scale.xOf(ticks.first), area.left() - 4);
    return {left, area.top(), std::max(std::min(m_scale.xOf(ticks.last + 1), area.right() + 4) - left, 1.5),
            area.height()};
}

void LanePainter::paint(const Lane& lane, const QRectF& area)
{
    m_painter.setFont(Theme::font(Theme::Font::Small));
    const QRectF band = area.adjusted(0, 3, 0, -3);
    const Series series{lane.machine, lane.entity, lane.field ? lane.field->id : 0};
    if (lane.open && lane.kind != Lane::Entity)
        return;
    switch (lane.kind) {
    case Lane::Findings: paintFindings(area); break;
    case Lane::Matches: paintMatches(band); break;
    case Lane::Links: paintLinks(lane, band); break;
    case Lane::Entity: paintOverview(lane, band); break;
    case Lane::System: lane.instrument->paintLane(*this, lane, band); break;
    case Lane::Declared: paintDeclared(series, *lane.row, band); break;
    case Lane::Crowd: paintCrowd(lane.crowdKind, band); break;
    case Lane::Plot:
        if (lane.isCurves())
            Curves(m_session, lane, m_scale).paint(m_painter, area);
        else if (lane.field)
            paintNamedValues(series, band, false);
        else
            paintBand(band, {m_theme.window, lane.mistake});
        break;
    }
    if (lane.machine < 0)
        return;
    if (lane.kind == Lane::Links)
        paintWrongClocks(m_painter, m_session, m_scale, lane.machine, band);
    // A plot shows every machine's curve, so one machine's missing data is marked only along the bottom edge.
    paintUnknown(m_painter, m_session, m_scale, lane.machine,
                 lane.isCurves() ? band.adjusted(0, band.height() - 4, 0, 0) : band);
}

void LanePainter::paintBand(const QRectF& band, const Band& look)
{
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(look.colour);
    if (band.width() < 6) {
        m_painter.drawRect(band);
        return;
    }
    m_painter.drawRoundedRect(band.adjusted(0, 0, -0.7, 0), 3, 3);
    const QRectF inner =
        band.intersected({m_scale.left, band.top(), m_scale.width, band.height()}).adjusted(5, 0, -2, 0);
    if (inner.width() >= std::min(m_painter.fontMetrics().horizontalAdvance(look.name), 60)) {
        m_painter.setPen(textColourOnBand(look.colour, m_theme));
        m_painter.drawText(
            inner, Qt::AlignVCenter | Qt::TextSingleLine,
            m_painter.fontMetrics().elidedText(look.name, Qt::ElideRight, static_cast<int>(inner.width()) + 1));
    }
}

void LanePainter::paintBands(const Series& series, const QRectF& area,
                             const std::function<Band(const Stretch&)>& bandOf)
{
    Band open;
    TickRange ticks;
    const auto flush = [&] {
        if (open.colour.isValid())
            paintBand(spanOf(ticks, area), open);
    };
    for (const Stretch& stretch : heldStretches(m_recording, series, m_scale)) {
        const Band band = stretch.summary.has(Summary::hasValues) ? bandOf(stretch) : Band();
        if (band.colour == open.colour && band.name == open.name && stretch.ticks.first == ticks.last + 1) {
            ticks.last = stretch.ticks.last;
            continue;
        }
        flush();
        open = band;
        ticks = stretch.ticks;
    }
    flush();
}

void LanePainter::paintNamedValues(const Series& series, const QRectF& area, bool quiet)
{
    const FieldInfo& field = m_recording.fields()[series.field];
    paintBands(series, area, [&](const Stretch& stretch) -> Band {
        // Where a pixel covers several values, show the highest, so that the idle value (0) does not hide it.
        const Bits value = stretch.summary.max;
        if (value == 0 && quiet)
            return {};
        if (field.type == FieldType::Text) {
            const auto text =
                stretch.summary.isConstant() ? m_recording.valueAt(series, stretch.ticks.first) : std::nullopt;
            const QColor colour = value == 0 ? m_theme.raised : m_theme.band(value);
            if (!text)
                return {colour, ""};
            return {colour, value == 0 ? "empty" : qs(toText(*text))};
        }
        const QString name = qs(toText(withName(valueFromBits(value, field), field.enumerants)));
        const KindViews& kind = KindViewTable::of(m_recording.kindOf(series.entity));
        if (const QColor own = kind.colourOf ? kind.colourOf(m_theme, field.id, value) : QColor(); own.isValid())
            return {own, name};
        return {value == 0 ? m_theme.raised : m_theme.band(value + 1), name};
    });
}

void LanePainter::paintLevel(const Series& series, const QRectF& area, double full, const QColor& colour, double empty)
{
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    for (const auto& [ticks, summary] : heldStretches(m_recording, series, m_scale)) {
        // The lowest value, so that a short dip shows.
        const double share = (toAxis(summary.min, m_recording.fields()[series.field].type) - empty) / (full - empty);
        const qreal height = area.height() * std::clamp(share, 0.0, 1.0);
        if (summary.has(Summary::hasValues))
            m_painter.fillRect(spanOf(ticks, {area.left(), area.bottom() - height, area.width(), height}), colour);
    }
    m_painter.setRenderHint(QPainter::Antialiasing);
}

void LanePainter::paintDeclared(const Series& series, const CardRow& row, const QRectF& area)
{
    const FieldInfo& field = *row.field;
    if (row.look == CardRow::Gauge || row.look == CardRow::Number) {
        auto [low, high] = row.declared.range.value_or(std::pair(0.0, 1e-9));
        for (const auto& [ticks, summary] :
             row.declared.range ? std::vector<Stretch>() : heldStretches(m_recording, series, m_scale)) {
            low = std::min(low, toAxis(summary.min, field.type));
            high = std::max(high, toAxis(summary.max, field.type));
        }
        paintLevel(series, area, high, mixed(m_theme.accent, m_theme.window, 0.5F), low);
        return;
    }
    paintBands(series, area, [&](const Stretch& stretch) -> Band {
        const auto value = field.type == FieldType::Text ? m_recording.valueAt(series, stretch.ticks.first)
                                                         : valueFromBits(stretch.summary.max, field);
        if (!value || value == Value(false))
            return {};
        const QString text = row.look == CardRow::Lamp ? qs(row.declared.name) : row.textOf(*value);
        const auto& names = row.declared.names;
        const auto index = static_cast<std::size_t>(std::ranges::find(names, text.toStdString()) - names.begin());
        if (index < names.size())
            return {index == 0 ? m_theme.raised : m_theme.band(index), text};
        return {mixed(m_theme.raised, m_theme.accent, row.look == CardRow::Lamp ? 0.7F : 0.14F), text};
    });
}

void LanePainter::paintCrowd(const std::string& kind, const QRectF& area)
{
    // For each pixel, the change in the number of live entities from the previous pixel.
    std::vector<int> changes(static_cast<std::size_t>(m_scale.width) + 2);
    const auto pixelOf = [&](Tick tick) {
        return static_cast<std::size_t>(std::clamp(m_scale.xOf(tick) - m_scale.left, 0.0, m_scale.width));
    };
    const TickRange visible = m_scale.visible();
    EntityId any = noEntity;
    for (const EntityInfo& entity : m_recording.entities()) {
        if (entity.ticks.overlaps(visible) && entity.kind == kind) {
            ++changes[pixelOf(entity.ticks.first)];
            --changes[std::max(pixelOf(entity.ticks.last + 1), pixelOf(entity.ticks.first) + 1)];
            any = any == noEntity ? entity.id : any;
        }
    }
    std::partial_sum(changes.begin(), changes.end(), changes.begin());
    const int most = std::max(2, std::ranges::max(changes));
    const QColor colour = mixed(m_session.colours().ofEntity(any), m_theme.window, 0.35F);
    for (int x = 0; x < std::ssize(changes); ++x) {
        const int height = changes[x] == 0 ? 0 : std::max(2, qRound(area.height() * changes[x] / most));
        m_painter.fillRect(QRectF(m_scale.left + x, area.bottom() - height, 1, height), colour);
    }
}

void LanePainter::paintOverview(const Lane& lane, const QRectF& area)
{
    const EntityInfo* entity = m_recording.entity(lane.entity);
    const bool hasSummary = !KindViewTable::of(m_recording.kindOf(lane.entity)).summaryFields.empty();
    if (entity && !hasSummary && entity->ticks.overlaps(m_scale.visible()))
        m_painter.fillRect(spanOf(entity->ticks.intersected(m_recording.ticks()), area.adjusted(0, 6, 0, -6)),
                           mixed(m_session.colours().ofEntity(lane.entity), m_theme.window, 0.6F));
    if (!lane.open && hasSummary) {
        for (const std::string& name : KindViewTable::of(m_recording.kindOf(lane.entity)).summaryFields) {
            if (const FieldInfo* field = m_recording.fields().find(name))
                paintNamedValues({lane.machine, lane.entity, field->id}, area, true);
        }
        return;
    }
    std::vector<EventKind> kinds;
    for (const FieldInfo& field : m_recording.fields().all()) {
        if (field.type == FieldType::EventCount && field.scope == FieldScope::Entity)
            kinds.push_back(EventKind::named(field.name));
    }
    paintEvents(lane.machine, lane.entity, kinds, area, m_theme.muted);
}

void LanePainter::paintEvents(MachineId machine, EntityId entity, const std::vector<EventKind>& kinds,
                              const QRectF& area, const QColor& colour)
{
    std::map<Tick, std::uint64_t> counts;
    for (const EventKind& kind : kinds) {
        const auto field = eventCountField(m_recording, kind, entity);
        for (const auto& [ticks, summary] : field ? readStretches(m_recording, {machine, entity, *field},
                                                                  m_scale.visible(), 4 * m_scale.resolution() - 3)
                                                  : std::vector<Stretch>()) {
            if (summary.has(Summary::hasValues))
                counts[(ticks.first + ticks.last) / 2] += summary.total();
        }
    }
    for (auto mark = counts.begin(); mark != counts.end();) {
        const qreal x = m_scale.middleOf(mark->first);
        std::uint64_t count = 0;
        const auto textOf = [&count] { return count < 1000 ? QString::number(count) : qformat("{}k", count / 1000); };
        for (; mark != counts.end() &&
               m_scale.middleOf(mark->first) < x + foldWidth + (count > 9 ? 7 * textOf().size() - 6 : 0);
             ++mark)
            count += mark->second;
        m_painter.setPen(QPen(m_theme.window, 1));
        m_painter.setBrush(colour);
        m_painter.drawEllipse(QPointF(x, area.center().y()), 3, 3);
        m_painter.setPen(colour);
        if (count > 1)
            m_painter.drawText(QRectF(x + 4, area.top(), 40, area.height()), Qt::AlignVCenter, textOf());
    }
}

void LanePainter::paintFindings(const QRectF& area)
{
    const auto& findings = m_session.verdict().findings;
    const TickRange visible = m_scale.visible();
    qreal reached = -INFINITY;
    for (const analysis::Finding& note : m_session.verdict().notes) {
        if (visible.contains(note.tick) && m_scale.middleOf(note.tick) > reached + foldWidth / 2)
            paintSeverity(m_painter, m_theme, {reached = m_scale.middleOf(note.tick), area.center().y()},
                          note.severity);
    }
    const auto from = [&](Tick tick) { return std::ranges::lower_bound(findings, tick, {}, &analysis::Finding::tick); };
    for (auto finding = from(visible.first); finding != findings.end() && finding->tick <= visible.last;) {
        const qreal x = m_scale.middleOf(finding->tick);
        const auto end = from(std::max(m_scale.tickAt(x + foldWidth + 8), finding->tick + 1));
        paintSeverity(m_painter, m_theme, {x, area.center().y()},
                      std::ranges::max(std::span(finding, end), {}, &analysis::Finding::severity).severity);
        m_painter.setPen(m_theme.text);
        if (end - finding > 1)
            m_painter.drawText(QRectF(x + 8, area.top(), 40, area.height()), Qt::AlignVCenter,
                               QString::number(end - finding));
        finding = end;
    }
    std::vector<Bookmark> flags = m_session.view().bookmarks;
    if (const auto& difference = m_session.otherRun().firstDifference)
        flags.insert(std::ranges::upper_bound(flags, difference->tick, {}, &Bookmark::tick),
                     {difference->tick, "first difference"});
    for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
        if (!visible.contains(flag->tick))
            continue;
        const qreal x = m_scale.middleOf(flag->tick);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(m_theme.accent);
        m_painter.drawPolygon(
            QPolygonF({{0, 8}, {0, -7}, {9, -3.5}, {1.5, 0}, {1.5, 8}}).translated(x - 0.75, area.center().y()));
        qreal end = flag + 1 == flags.end() ? area.right() : m_scale.middleOf(flag[1].tick);
        if (const auto next = from(flag->tick + 1); next != findings.end())
            end = std::min(end, m_scale.middleOf(next->tick) - 6);
        const qreal left = x + 12;
        m_painter.setPen(m_theme.text);
        if (end - left > 24)
            m_painter.drawText(QRectF(left, area.top(), std::min(end - left, 400.0), area.height()),
                               Qt::AlignVCenter | Qt::TextSingleLine,
                               m_painter.fontMetrics().elidedText(qs(flag->note), Qt::ElideRight,
                                                                  static_cast<int>(std::min(end - left, 400.0)) - 4));
    }
}

void LanePainter::paintMatches(const QRectF& area)
{
    qreal reached = -INFINITY;
    for (const analysis::Match& match : m_session.matches()) {
        const QRectF span = spanOf(match.ticks, area);
        if (match.ticks.overlaps(m_scale.visible()) && span.right() > reached + 0.5) {
            m_painter.fillRect(span, m_theme.accent);
            reached = span.right();
        }
    }
}

} // namespace walkerscope::ui
